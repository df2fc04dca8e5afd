"""A whole club in one file: making that, and putting it back. docs/server.md describes both."""
