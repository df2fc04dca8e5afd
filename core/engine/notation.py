"""Reads a move as people type it: any case, names for ids, and words cut short."""

import re
from collections.abc import Mapping, Sequence

from maproom.core.engine.english import series
from maproom.core.engine.errors import AmbiguousMove, MalformedMove, MaproomError
from maproom.core.engine.game import Grammar, Move, verb_of
from maproom.core.engine.user_text import folded, quoted

LENGTH_LIMIT = 200
_MOST_LISTED = 8


def read(grammar: Grammar, legal: Sequence[Move], text: str) -> Move:
    """The move, or the first words of one, that the text spells. It may not be legal.

    Words are matched against the whole grammar, so a slip never becomes another, legal, move.
    Raises MalformedMove or AmbiguousMove.
    """
    if len(text) > LENGTH_LIMIT:
        raise MalformedMove(f"a move is at most {LENGTH_LIMIT} characters long")
    words = text.split()
    if not words:
        raise MalformedMove("no move was given")
    verb, words = _split_off_verb(grammar, legal, words)
    kinds = grammar.verbs[verb]
    if words and not kinds:
        raise MalformedMove(f"nothing follows '{verb}'")
    return " ".join([verb, *_nouns(grammar, kinds, words)])


def _nouns(grammar: Grammar, kinds: Sequence[str], words: Sequence[str]) -> list[str]:
    """The ids that the words spell. Each name is taken as one word if that fits, and else as more.

    If nothing fits, it raises the complaint about the longest first name that was understood.
    """
    if not words:
        return []
    kind, *later_kinds = kinds
    names = grammar.nouns[kind]
    if not later_kinds:
        return [noun(names, kind, " ".join(words))]
    complaint: MaproomError | None = None
    for length in range(1, len(words) + 1):
        name = " ".join(words[:length])
        if length > 1 and not _matches(names, name):
            break
        try:
            return [noun(names, kind, name), *_nouns(grammar, later_kinds, words[length:])]
        except (MalformedMove, AmbiguousMove) as error:
            complaint = error
    assert complaint is not None
    raise complaint


def usage(grammar: Grammar, verb: str) -> str:
    """How a move is written: "attack TROOP AREA"."""
    return " ".join([verb, *(kind.upper() for kind in grammar.verbs[verb])])


def continuations(legal: Sequence[Move], start: Move) -> list[Move]:
    """The legal moves that begin with these whole words."""
    return [move for move in legal if f"{move} ".startswith(f"{start} ")]


def next_words(legal: Sequence[Move], start: Move) -> list[str]:
    """The words that can follow these in a legal move, each once."""
    depth = len(start.split())
    moves = [move.split() for move in continuations(legal, start)]
    return list(dict.fromkeys(words[depth] for words in moves if len(words) > depth))


def what_is_missing(grammar: Grammar, legal: Sequence[Move], start: Move) -> str:
    """Says, of the first words of several legal moves, which words can come next and what they stand for."""
    verb, *nouns = start.split()
    kind = grammar.verbs[verb][len(nouns)].upper()
    choices = either(next_words(legal, start))
    return f"'{start}' needs more: add {choices}, as the {kind} of '{usage(grammar, verb)}'"


def verbs_of(moves: Sequence[Move]) -> list[str]:
    """Each verb once, in the order of the moves."""
    return list(dict.fromkeys(map(verb_of, moves)))


def either(choices: Sequence[str]) -> str:
    """Joins choices as in "A, B or C", and cuts a long list short."""
    if len(choices) > _MOST_LISTED + 1:
        choices = [*choices[:_MOST_LISTED], f"{len(choices) - _MOST_LISTED} more"]
    return series(choices, "or")


def _split_off_verb(grammar: Grammar, legal: Sequence[Move], words: list[str]) -> tuple[str, list[str]]:
    """The verb, and the words that follow it. It may be cut short, or left out where the first noun implies it."""
    first = folded(words[0])
    if first in grammar.verbs:
        return first, words[1:]
    legal_verbs = verbs_of(legal)
    implied = _implied_verbs(grammar, legal_verbs, words[0])
    begun = [verb for verb in grammar.verbs if verb.startswith(first)]
    # A verb that is not legal now is taken only if nothing else fits, so that its refusal can be given.
    legal_begun = [verb for verb in begun if verb in legal_verbs]
    if legal_begun or implied:
        begun = legal_begun
    if len(begun) == 1:
        return begun[0], words[1:]
    if len(implied) == 1 and not begun:
        return implied[0], words
    if begun or implied:
        raise AmbiguousMove(f"{quoted(words[0])} could begin {either(begun or implied)}")
    forms = either([usage(grammar, verb) for verb in legal_verbs])
    raise MalformedMove(f"{quoted(words[0])} does not begin a move: write {forms}")


def _implied_verbs(grammar: Grammar, verbs: Sequence[str], word: str) -> list[str]:
    """The verbs whose first noun a word could be. Ids come before names, which a scenario may add or change."""
    by_id = []
    by_name = []
    for verb in verbs:
        kinds = grammar.verbs[verb]
        found = _matches(grammar.nouns[kinds[0]], word) if kinds else []
        if any(folded(id).startswith(folded(word)) for id in found):
            by_id.append(verb)
        elif found:
            by_name.append(verb)
    return by_id or by_name


def noun(names: Mapping[str, str], kind: str, word: str) -> str:
    """The id that a word means: the id itself, or the start of a word of its name."""
    found = _matches(names, word)
    if not found:
        advice = f": choose {either(list(names))}" if 0 < len(names) <= _MOST_LISTED else ""
        raise MalformedMove(f"there is no {kind} {quoted(word)}{advice}")
    if len(found) > 1:
        choices = [match if match in names[match].split() else f"{match} {names[match]}" for match in found]
        raise AmbiguousMove(f"{quoted(word)} could be {either(choices)}")
    return found[0]


def _matches(names: Mapping[str, str], word: str) -> list[str]:
    """The ids that a word could mean: by id if it can, else by whole name, else by the start of a word of a name."""
    wanted = folded(word)
    by_id = [id for id in names if folded(id) == wanted]
    if by_id:
        return by_id
    by_name = [id for id, name in names.items() if folded(name) == wanted]
    if by_name:
        return by_name
    if not any(char.isalpha() for char in wanted):
        return []
    word_start = re.compile(rf"\b{re.escape(wanted)}")
    return [id for id, name in names.items() if word_start.search(folded(name))]


def alternatives(legal: Sequence[Move], move: Move) -> str:
    """A refusal for when a game has no better reason: what could stand where the move goes wrong."""
    words = move.split()
    for length in reversed(range(1, len(words))):
        start = " ".join(words[:length])
        if continuations(legal, start):
            return f"'{move}' is not allowed: choose {either(next_words(legal, start))}"
    verbs = verbs_of(legal)
    if verbs == ["roll"]:
        return f"a die is being rolled: write 'roll' and a number from 1 to {len(legal)}"
    return f"'{words[0]}' is not a move now: you may {either(verbs)}"
