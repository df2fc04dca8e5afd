"""How Cataclysm is shown."""
