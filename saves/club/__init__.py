"""What a club server keeps: its members, their games and who is on. docs/server.md describes it."""
