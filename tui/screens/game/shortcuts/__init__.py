"""What saves keys on the game screen: standing orders, several picks at once, stacks and the staff."""
