"""Imports Textual without the parts that Maproom never runs, which are a tenth of a bare app's start."""

import sys
from importlib import import_module
from types import ModuleType

_UNUSED_NAMES = {
    # The command palette is off, but would bring in a tree, a select, an input and their like.
    "textual.command": (
        "CommandListItem",
        "CommandPalette",
        "DiscoveryHit",
        "Hit",
        "Hits",
        "Provider",
        "SimpleProvider",
    ),
    # Notifications are off too.
    "textual.widgets._toast": ("ToastRack",),
    # For printing a theme's colours.
    "rich.table": ("Table",),
}
"""What `textual.app` imports from each module."""


def import_textual() -> None:
    """Imports `textual.app`, with empty classes for the unused names. Any later import of them gets the real ones."""
    _import_asyncio_without_tls()
    stand_ins = {name: _stand_in(name) for name in _UNUSED_NAMES if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import_module("textual.app")
    except ImportError:
        pass  # this Textual wants other names, so it will be imported whole when the app is
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _import_asyncio_without_tls() -> None:
    """asyncio does without `ssl` where Python has none, and the screen opens no connection."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # which makes its import fail
        try:
            import_module("asyncio")
        finally:
            del sys.modules["ssl"]


def _stand_in(module_name: str) -> ModuleType:
    module = ModuleType(module_name)
    for name in _UNUSED_NAMES[module_name]:
        setattr(module, name, type(name, (), {}))
    return module
