"""The card beside the map, which tells of whatever the cursor is on."""

from collections import defaultdict

from maproom.core.display.scene import Card, HandItem, Note
from maproom.core.engine.game import Move
from maproom.core.maps.area_map import AreaMap
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.game.cursor_state import CursorState
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session

_MOST_DESTINATIONS = 12  # a longer list would crowd out the other panels
_VERB_AND_NOUN = 2  # the words in a move that names one thing


def card_for(state: CursorState) -> Card:
    session = state.session
    if state.browsing:
        return session.presenter.describe(state.view, state.browsing)
    if session.next_player:
        return Card(session.hand_over_prompt, (Note("Every secret is hidden until they press Enter."),))
    if state.report:
        return state.report.card
    if state.picker is None:
        return session.presenter.verdict(state.view) if state.match.result else _waiting_card(session)
    move = state.move_at_cursor
    if move:
        return _move_card(state, move)
    return _unfinished_move_card(state, state.picker)


def _waiting_card(session: Session) -> Card:
    """While others move: the last battle, if nothing has happened since its dice."""
    if session.early_ending:
        return Card("Game over", (Note(sentence(session.early_ending)),))
    journal = session.log()
    if journal:
        last_ply, _ = journal[-1].place
        for entry in reversed(journal):
            ply, _ = entry.place
            if ply == last_ply and entry.story.card:
                return entry.story.card
    title = "Waiting" if session.humans else "Watching"
    if session.wait_reason:
        # The prompt says why too, but a remark or a notice may take its place.
        return Card(title, (Note(sentence(session.wait_reason)),))
    return Card(title, ())


def _move_card(state: CursorState, move: Move) -> Card:
    """For the move that Enter would play."""
    if state.shown_hint:
        return state.shown_hint.card
    preview = state.preview(move)
    _, *nouns = move.split()
    if nouns and nouns[0] in state.hand_items:
        return _with_text_of(state.hand_items[nouns[0]], preview)
    return preview


def _unfinished_move_card(state: CursorState, picker: Picker) -> Card:
    presenter = state.session.presenter
    cursor = picker.cursor
    if cursor in state.hand_items:
        hand_item = state.hand_items[cursor]
        return _with_text_of(hand_item, Card(hand_item.name, ()))

    moves = picker.moves_via(cursor)
    if cursor in state.spaces and len(moves[0]) == _VERB_AND_NOUN:
        return presenter.preview(state.view, " ".join(moves[0]))  # only its verb is still to be chosen
    if cursor in state.spaces or any(counter.id == cursor for counter in state.scene.counters):
        description = presenter.describe(state.view, cursor)
        return Card(description.title, (*description.blocks, *_destinations(state, moves)))
    if moves and all(words[-1].isdigit() for words in moves):
        return presenter.preview(state.view, " ".join(moves[0]))  # only an amount is still to be chosen
    if state.scene.spotlight:
        return presenter.describe(state.view, state.scene.spotlight)

    title = state.label(cursor) if cursor else ""
    labels = [Note(presenter.label(state.view, words)) for words in moves if len(words) == _VERB_AND_NOUN]
    return Card(title, (*labels, *_destinations(state, moves)))


def _with_text_of(hand_item: HandItem, card: Card) -> Card:
    """Puts the text of a hand item at the top of a card, unless the card has it already."""
    card_text = " ".join(block.text for block in card.blocks if isinstance(block, Note | HandItem))
    if hand_item.text in card_text:
        return card
    return Card(card.title, (Note(hand_item.text), *card.blocks))


def _destinations(state: CursorState, moves: list[list[str]]) -> list[Note]:
    """A note for each verb, of the spaces that these moves end in, with the badge of the first move to each."""
    by_verb: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for words in moves:
        if len(words) > _VERB_AND_NOUN and words[-1] in state.spaces:
            by_verb[words[0]].setdefault(words[-1], words)
    if sum(len(by_space) for by_space in by_verb.values()) > _MOST_DESTINATIONS:
        return []

    notes = []
    for verb, by_space in by_verb.items():
        spaces = [
            f"{as_on_map(state.session, space)}\N{NO-BREAK SPACE}{state.badge(words)}".strip()
            for space, words in by_space.items()
        ]
        notes.append(Note(f"Can {verb}: {', '.join(spaces)}", "strong"))
    return notes


def as_on_map(session: Session, space: str) -> str:
    """A space's name or its id, whichever the map labels it with."""
    game_map = session.presenter.map
    return session.places[space] if isinstance(game_map, AreaMap) and game_map.named else space
