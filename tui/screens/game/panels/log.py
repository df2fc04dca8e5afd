"""The log, as a panel and as a page."""

from collections.abc import Iterable, Iterator, Sequence

from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Heading, Note, Story
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, width_of
from maproom.tui.render.typeset import Typesetter, heading, heading_with_key

_FULL_LOG_WIDTH = 40  # a narrower log gives each entry in brief
_KEY_WIDTH = len(" l all")
_MOST_UNUSED_ROWS = 2  # sooner than leave more, the oldest entry is shown in part


def log_lines(typesetter: Typesetter, journal: Sequence[JournalEntry], key: str, width: int, rows: int) -> list[Line]:
    """The latest entries that fit, under a title unless there is only one row. An empty log has no lines.

    If any are left out or cut short, the title names the `key` for the whole log.
    """
    if rows <= 0:
        return []
    title_rows = 1 if rows > 1 else 0
    lines: list[Line] = []
    title = "Log"
    is_whole = True
    section: Heading | None = None  # it stands above `lines`, and becomes their title if nothing older is shown
    for block in _latest_first(journal, is_brief=width < _FULL_LOG_WIDTH):
        if isinstance(block, Heading):
            section = block
            continue
        entry = typesetter.blocks([block], width)
        divider = typesetter.blocks([section], width) if section else []
        free_rows = rows - title_rows - len(lines) - len(divider)
        if len(entry) > free_rows:
            is_whole = False
            if lines and free_rows <= _MOST_UNUSED_ROWS:
                break
            if not title_rows:
                return [[(key, palette.KEY), (" shows the log", palette.QUIET)]]
            entry = _cut_short(entry, free_rows, width)
        lines = entry + divider + lines
        section = None
        if not is_whole:
            break
    if not (lines and title_rows):
        return lines

    if section and len(f"{title}: {section.text}") + _KEY_WIDTH < width:
        title = f"{title}: {section.text}"
    return [heading(title, width) if is_whole else heading_with_key(title, key, width), *lines]


def whole_log(journal: Sequence[JournalEntry]) -> list[Note | Heading]:
    """Every entry in full, the oldest first."""
    return list(_latest_first(journal, is_brief=False))[::-1]


def _latest_first(journal: Sequence[JournalEntry], *, is_brief: bool) -> Iterator[Note | Heading]:
    """A heading waits until there is something under it, and headings in a row are joined."""
    headings: list[str] = []
    has_notes = False
    for entry in reversed(journal):
        line = entry.story.line
        if isinstance(line, Note):
            yield from _joined(headings)
            headings = []
            has_notes = True
            yield _in_brief(entry.story, line) if is_brief else line
        elif has_notes:
            headings.insert(0, line.text)
    yield from _joined(headings)


def _joined(headings: Sequence[str]) -> Iterable[Heading]:
    return [Heading(": ".join(headings))] if headings else []


def _in_brief(story: Story, line: Note) -> Note:
    return Note(story.brief or line.text, line.tone, line.side)


def _cut_short(lines: list[Line], rows: int, width: int) -> list[Line]:
    """The first lines of an entry, ending in an ellipsis."""
    *margin, (text, style) = lines[rows - 1]
    ending: Span = (clipped(f"{text}…", width - width_of(margin)), style)
    return [*lines[: rows - 1], [*margin, ending]]
