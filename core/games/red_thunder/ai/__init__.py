"""The computer players of Red Thunder."""
