"""The computer players of Blitzkrieg France."""
