"""The save format: a match as JSON that needs no other file. docs/formats.md describes it.

`encode` turns a match into a file's bytes. `parse` turns a file's text into a `Save`, and `restore` turns that back
into a match. The files of tournaments and of a server's games are saves with more fields.
"""

from maproom.saves.storage.format.checksum import is_altered
from maproom.saves.storage.format.parsing import parse, read_json_text
from maproom.saves.storage.format.restoring import restore, result_of
from maproom.saves.storage.format.schema import (
    FORMAT,
    MEMBERS_FORMAT,
    PUZZLES_FORMAT,
    RECORD_FORMAT,
    SHARED_FORMAT,
    SIZE_LIMIT,
    TOURNAMENT_FORMAT,
    VERSION,
    Awaited,
    Count,
    FileSummary,
    Header,
    Save,
    ScenarioName,
)
from maproom.saves.storage.format.writing import encode, to_json, to_save

__all__ = [
    "FORMAT",
    "MEMBERS_FORMAT",
    "PUZZLES_FORMAT",
    "RECORD_FORMAT",
    "SHARED_FORMAT",
    "SIZE_LIMIT",
    "TOURNAMENT_FORMAT",
    "VERSION",
    "Awaited",
    "Count",
    "FileSummary",
    "Header",
    "Save",
    "ScenarioName",
    "encode",
    "is_altered",
    "parse",
    "read_json_text",
    "restore",
    "result_of",
    "to_json",
    "to_save",
]
