"""What a member sees of the club, as Textual screens."""
