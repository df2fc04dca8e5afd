"""Loads all that a member's process may need. It is imported once, by the process that they are forked from."""

import gc
from importlib import import_module
from pkgutil import walk_packages

from maproom import core, saves, tui
from maproom.scenarios import loader
from maproom.tui.session.garbage import collect_garbage_rarely

# These import asyncssh, which only the gateway's own process needs.
_GATEWAY_MODULES = (
    "maproom.tui.server.gateway.connection",
    "maproom.tui.server.gateway.joining",
    "maproom.tui.server.gateway.listener",
    "maproom.tui.server.keys",
    "maproom.tui.server.gateway.relay",
    "maproom.tui.server.gateway.upkeep",
)
_SITE = "maproom.tui.web."  # which runs in a process of its own, and alone needs Flask
_LIBRARIES_IMPORTED_LATE = ("filelock", "textual.drivers.linux_driver")

collect_garbage_rarely()
for package in (core, saves, tui):
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        if module.name.startswith(_SITE):
            continue
        if module.name not in _GATEWAY_MODULES and module.name != __name__:
            import_module(module.name)
for library in _LIBRARIES_IMPORTED_LATE:
    import_module(library)
loader.builtins()
gc.freeze()  # or the collector would touch every page, and each process would have its own copy
