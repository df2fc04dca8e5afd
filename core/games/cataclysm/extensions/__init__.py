"""What Cataclysm offers beyond play."""
