"""What Blitzkrieg France offers beyond play."""
