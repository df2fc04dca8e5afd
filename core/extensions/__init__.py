"""Contracts that a game may also meet: a miniatures campaign, a position editor, a combat calculator."""
