"""What No Retreat! offers beyond play."""
