"""What Red Thunder offers beyond play."""
