"""The computer players of Cataclysm."""
