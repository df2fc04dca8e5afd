"""How Red Storm Rising is shown."""
