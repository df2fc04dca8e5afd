"""Rules, matches and computer players. Pure: no files, clock, global random or terminal."""
