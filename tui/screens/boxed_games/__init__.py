"""Aids for games that are played on a real table."""
