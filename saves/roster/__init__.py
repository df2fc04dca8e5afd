"""Reads sign-up sheets as people really save them."""
