"""Looking back at a match and ahead from it: reviews, estimates, luck and statistics."""
