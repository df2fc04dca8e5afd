"""The cells of the combat tables that tuning must leave alone."""

from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.scenarios import loader

TABLES = {table.id: table for table in loader.load_builtin("no-retreat-dunkirk").tables}


def test_just_the_printed_cells_are_starred():
    starred = {
        f"{table.id} {column} {die} {cell[:-1]}"
        for table in TABLES.values()
        for die, row in enumerate(table.rows, 1)
        for column, cell in zip(COLUMNS, row.split(), strict=True)
        if cell.endswith("*")
    }
    prepared = ("2:1 2 CB", "1:2 4 CB", "3:2 4 CR", "2:1 4 EX", "3:1 4 D", "1:3 5 CB", "2:1 6 D1")
    assert starred == {"mobile 5:1 2 DR", "mobile 6:1 3 DS", "mobile 5:1 6 DE", *(f"prepared {c}" for c in prepared)}
