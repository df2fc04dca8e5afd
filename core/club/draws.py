"""Agreeing a draw. Every member in the game must, and an offer lapses when one who hasn't finishes a move."""

from typing import Final

from maproom.core.club.outcome import Ending
from maproom.core.club.shared_game import DrawOffer, Participants, SharedGame
from maproom.core.engine.errors import MaproomError

OFFER_LIMIT: Final = 3
"""How many draws one player may offer in a game."""


def offers_left(participants: Participants, member: str) -> int:
    return OFFER_LIMIT - sum(offer.by == member for offer in participants.draw_offers)


def offer(game: SharedGame, member: str) -> SharedGame:
    """Raises MaproomError if the member may not offer a draw now."""
    participants = game.participants
    _check_is_playing(game, member)
    if len(participants.players) < 2 or participants.vacant_sides(game.match.seats):
        raise MaproomError("a draw needs another member in the game, and every seat taken")
    if participants.agreed_to_draw:
        raise MaproomError(f"{participants.agreed_to_draw[0]} has offered a draw already")
    if offers_left(participants, member) <= 0:
        raise MaproomError(f"you have offered {OFFER_LIMIT} draws in this game, which is the limit")
    if _would_repeat_offer(game, member):
        raise MaproomError("you can offer a draw again once another player has moved")
    offers = (*participants.draw_offers, DrawOffer(member, game.match.length))
    return game.with_participants(draw_offers=offers, agreed_to_draw=(member,)).announce(member, "offers a draw")


def accept(game: SharedGame, member: str) -> SharedGame:
    """Ends the game if everyone has now agreed. Raises MaproomError if there is no offer for the member to accept."""
    _check_offer_stands(game, member)
    if member in game.participants.agreed_to_draw:
        raise MaproomError("you have agreed to the draw already")
    agreed = (*game.participants.agreed_to_draw, member)
    game = game.announce(member, "accepts the draw")
    if set(agreed) == set(game.participants.players.values()):
        return game.with_participants(agreed_to_draw=(), ending=Ending("agreed"))
    return game.with_participants(agreed_to_draw=agreed)


def refuse(game: SharedGame, member: str) -> SharedGame:
    """Declines the offer, or withdraws from it. Raises MaproomError if none stands."""
    _check_offer_stands(game, member)
    deed = "withdraws from the draw" if member in game.participants.agreed_to_draw else "declines the draw"
    return game.with_participants(agreed_to_draw=()).announce(member, deed)


def _check_is_playing(game: SharedGame, member: str) -> None:
    if game.finished:
        raise MaproomError("the game is over")
    if game.participants.side_of(member) is None:
        raise MaproomError("you are not a player in this game")


def _check_offer_stands(game: SharedGame, member: str) -> None:
    _check_is_playing(game, member)
    if not game.participants.agreed_to_draw:
        raise MaproomError("the offer of a draw no longer stands")


def _would_repeat_offer(game: SharedGame, member: str) -> bool:
    """Whether the last offer was the member's, and no other side has had a move since."""
    offers = game.participants.draw_offers
    if not offers or offers[-1].by != member:
        return False
    match = game.match
    other_sides = set(match.game.sides) - {game.participants.side_of(member)}
    plies_since = match.plies[max(offers[-1].at - len(match.origin.moves), 0) :]
    # Moves by standing orders are left out: that one was made may be a secret.
    return not any(ply.by_hand and ply.mover in other_sides for ply in plies_since)
