"""Reads a move as people type it: any case, names for ids, and words cut short."""

import re
from collections.abc import Mapping, Sequence

from maproom.core.engine.english import series
from maproom.core.engine.errors import AmbiguousMove, MalformedMove
from maproom.core.engine.game import Grammar, Move
from maproom.core.engine.user_text import folded, quoted

LENGTH_LIMIT = 200
_MOST_LISTED = 8


def read(grammar: Grammar, legal: Sequence[Move], text: str) -> Move:
    """The move, or the first words of one, that the text spells. It may not be legal.

    Words are matched against the whole grammar, so a slip never becomes another, legal, move.
    """
    if len(text) > LENGTH_LIMIT:
        raise MalformedMove(f"a move is at most {LENGTH_LIMIT} characters long")
    words = text.split()
    if not words:
        raise MalformedMove("no move was given")
    verb, words = _verb(grammar, legal, words)
    kinds = grammar.verbs[verb]
    if words and not kinds:
        raise MalformedMove(f"nothing follows '{verb}'")
    if len(words) > len(kinds):
        words[len(kinds) - 1 :] = [" ".join(words[len(kinds) - 1 :])]  # the last name may have spaces
    nouns = (noun(grammar.nouns[kind], kind, word) for kind, word in zip(kinds, words, strict=False))
    return " ".join([verb, *nouns])


def usage(grammar: Grammar, verb: str) -> str:
    """How a move is written: "attack TROOP AREA"."""
    return " ".join([verb, *(kind.upper() for kind in grammar.verbs[verb])])


def continuations(legal: Sequence[Move], start: Move) -> list[Move]:
    """The legal moves that begin with these whole words."""
    return [move for move in legal if f"{move} ".startswith(f"{start} ")]


def next_words(legal: Sequence[Move], start: Move) -> list[str]:
    depth = len(start.split())
    return list(dict.fromkeys(word for move in continuations(legal, start) for word in move.split()[depth:][:1]))


def either(choices: Sequence[str]) -> str:
    if len(choices) > _MOST_LISTED + 1:
        choices = [*choices[:_MOST_LISTED], f"{len(choices) - _MOST_LISTED} more"]
    return series(choices, "or")


def _verb(grammar: Grammar, legal: Sequence[Move], words: list[str]) -> tuple[str, list[str]]:
    first = folded(words[0])
    if first in grammar.verbs:
        return first, words[1:]
    usable = list(dict.fromkeys(move.split()[0] for move in legal))
    implied = [
        verb for verb in usable if grammar.verbs[verb] and _matches(grammar.nouns[grammar.verbs[verb][0]], words[0])
    ]
    begun = [verb for verb in grammar.verbs if verb.startswith(first)]
    begun = [verb for verb in begun if verb in usable] or ([] if implied else begun)
    if len(begun) == 1:
        return begun[0], words[1:]
    if len(implied) == 1 and not begun:
        return implied[0], words
    if begun or implied:
        raise AmbiguousMove(f"{quoted(words[0])} could begin {either(begun or implied)}")
    forms = either([usage(grammar, verb) for verb in usable])
    raise MalformedMove(f"{quoted(words[0])} does not begin a move: write {forms}")


def noun(names: Mapping[str, str], kind: str, word: str) -> str:
    """The id that a word means: the id itself, or the start of a word of its name."""
    found = _matches(names, word)
    if not found:
        raise MalformedMove(f"there is no {kind} {quoted(word)}")
    if len(found) > 1:
        choices = [each if each in names[each].split() else f"{each} {names[each]}" for each in found]
        raise AmbiguousMove(f"{quoted(word)} could be {either(choices)}")
    return found[0]


def _matches(names: Mapping[str, str], word: str) -> list[str]:
    wanted = folded(word)
    if exact := [each for each in names if folded(each) == wanted]:
        return exact
    if exact := [each for each, name in names.items() if folded(name) == wanted]:
        return exact
    if not any(char.isalpha() for char in wanted):
        return []
    word_start = re.compile(rf"\b{re.escape(wanted)}")
    return [each for each, name in names.items() if word_start.search(folded(name))]


def alternatives(legal: Sequence[Move], move: Move) -> str:
    """A refusal for when a game has no better reason: what could stand where the move goes wrong."""
    words = move.split()
    sound = next(n for n in range(len(words) - 1, -1, -1) if not n or continuations(legal, " ".join(words[:n])))
    if sound:
        return f"'{move}' is not allowed: choose {either(next_words(legal, ' '.join(words[:sound])))}"
    verbs = list(dict.fromkeys(each.split()[0] for each in legal))
    if verbs == ["roll"]:
        return f"a die is being rolled: write 'roll' and a number from 1 to {len(legal)}"
    return f"'{words[0]}' is not a move now: you may {either(verbs)}"
