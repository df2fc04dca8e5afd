"""Imported once, by the process that every member's is forked from."""

import gc
from importlib import import_module
from pkgutil import walk_packages

from maproom import core, saves, tui
from maproom.scenarios import loader

_GATEWAYS_OWN = ("maproom.tui.server.gateway", "maproom.tui.server.terminal_link", "maproom.tui.server.keys", __name__)

for package in (core, saves, tui):
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        if module.name not in _GATEWAYS_OWN:
            import_module(module.name)
for library in ("filelock", "textual.drivers.linux_driver"):
    import_module(library)
loader.builtins()
gc.freeze()  # or the collector would touch every page, and each process have a copy
