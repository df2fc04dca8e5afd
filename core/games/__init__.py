"""One package for each game, all of one shape. Each offers a `DEFINITION`, which `core/registry.py` finds."""
