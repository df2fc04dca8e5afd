"""What a game shows, as plain data: scenes, cards, the journal and lessons."""
