"""What the import contracts in pyproject.toml can't say."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from support.games import ROOT

MOST_LOOSE_MODULES = 6


@pytest.mark.parametrize("folder", ["core", "tui", "saves"])
def test_modules_are_sorted_into_folders(folder):
    assert len(list((ROOT / folder).glob("*.py"))) <= MOST_LOOSE_MODULES


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("maproom.core", "maproom.scenarios", "maproom.saves", "maproom.tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "maproom.tui.screens.home" in imports["maproom.tui.router"], "imports inside functions must count"
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))
