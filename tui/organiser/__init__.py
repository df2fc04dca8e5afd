"""The organiser's console, and the wall display."""
