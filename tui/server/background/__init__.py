"""What a club does with nobody connected: it makes the computer's moves, and sends notices."""
