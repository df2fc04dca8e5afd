"""How Red Thunder is shown."""
