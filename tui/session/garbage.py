"""How often Python collects garbage."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_garbage_rarely() -> None:
    """Start-up and search make many objects and little garbage, and a full collection outlasts a move's margin."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
