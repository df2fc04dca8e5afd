"""What a member can see and do at the club, for the screens and line mode alike. No Textual."""
