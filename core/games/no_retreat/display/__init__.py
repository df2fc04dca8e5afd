"""How No Retreat! is shown."""
