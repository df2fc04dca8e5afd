"""The legal moves as a few lines of text, however many there are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.english import series
from maproom.core.engine.game import Move

_VERB_AND_PIECE = 2  # the words that are left of a shortened move


def piece_of(move: Move) -> str | None:
    """The word after the verb, which names what is moved; None if there is only a verb."""
    _verb, *nouns = move.split()
    return nouns[0] if nouns else None


def describe_moves(presenter: AnyPresenter, view: Any, moves: Sequence[Move], *, shorten: bool) -> list[str]:
    """Lists the moves. Those that differ only in their last word share a line.

    With `shorten`, each move stops after its piece, and a last line says how to see the rest.
    """
    endings: dict[str, dict[str, str]] = defaultdict(dict)  # for each start of a move, the last words and their notes
    shortened_pieces = []
    for move in moves:
        words = move.split()
        if shorten and len(words) > _VERB_AND_PIECE:
            verb, piece = words[:_VERB_AND_PIECE]
            endings[verb][piece] = ""
            shortened_pieces.append(piece)
        else:
            *first_words, last_word = words
            endings[" ".join(first_words)][last_word] = _note_on(presenter, view, words)

    lines = []
    for start, notes in endings.items():
        choices = _list_choices(notes)
        lines.append(f"  {start} {choices}" if start else f"  {choices}")
    lines += _names_of_codes(presenter, view, lines)
    if any("%" in line for line in lines):
        lines.append("  (Each figure is the attacker's chance.)")
    if shortened_pieces:
        lines.append(f"  (For the rest of a move, name its piece: moves {shortened_pieces[0]}.)")
    return lines


def _names_of_codes(presenter: AnyPresenter, view: Any, lines: Sequence[str]) -> list[str]:
    """A line that names the troops that these lines give only by a code; or none."""
    text = " ".join(lines)
    words = set(text.replace(",", " ").split())
    meanings = [
        f"{counter.id} is {counter.name}"
        for counter in presenter.scene(view).counters
        if counter.has_code_for_id and counter.id in words and counter.name not in text
    ]
    return [f"  ({'; '.join(meanings)}.)"] if meanings else []


def _note_on(presenter: AnyPresenter, view: Any, words: Sequence[str]) -> str:
    """What the screen would add to a move's own words, such as its chance. It may be empty."""
    move = " ".join(words)
    badge = presenter.badge(view, move)
    if badge:
        return badge
    label = presenter.label(view, words)
    if label.lower().startswith(move.lower()):
        label = label[len(move) :].strip(" ()")
    if label.lower() == words[-1].lower():
        return ""
    return label


def _list_choices(notes: Mapping[str, str]) -> str:
    """Such as "F2 (42%) or F3 (72%)". A note that all the words share is said once, unless it is a chance."""
    first_note, *other_notes = notes.values()
    if first_note and set(other_notes) == {first_note} and "%" not in first_note:
        return f"{series(notes, 'or')} ({first_note})"
    choices = [f"{word} ({note})" if note else word for word, note in notes.items()]
    return series(choices, "or")
