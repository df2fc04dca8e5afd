"""The optional parts of Blitzkrieg France: the position editor, and tournaments with miniatures."""
