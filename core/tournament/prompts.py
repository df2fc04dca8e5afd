"""What each player of a campaign that runs itself is asked now, and may do. Every front end draws these."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from maproom.core.display.scene import Figure, Note
from maproom.core.engine.english import capitalised
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move
from maproom.core.engine.user_text import folded
from maproom.core.tournament import challenges, dates, open_play, waiting
from maproom.core.tournament.book import Challenge, PlayerId, Table
from maproom.core.tournament.tournament import Tournament
from maproom.core.tournament.waiting import MapStep, other_player

NEW_CHALLENGE = "challenge"
"""The key of the prompt that lists whom a player may challenge."""
DAYS_TO_CHOOSE = 3
"""How long a winner has for their choice, before their opponent may have the result put on the map without it."""
_SECONDS_A_DAY = 24 * 60 * 60


class Option(NamedTuple):
    word: str
    """What `answer` takes."""
    label: str
    change: Callable[[], Tournament]
    detail: str = ""


class Prompt(NamedTuple):
    """One matter that is before one player."""

    key: str
    """It changes with each step, so that an answer from a stale page can't be taken for one to the next."""
    title: str
    lines: tuple[str, ...] = ()
    call: str = ""
    """What the player is awaited for, as in "place the arrow"; "" if they are not."""
    choices: tuple[Option, ...] = ()
    """A list to pick one from."""
    actions: tuple[Option, ...] = ()
    """What else they may do, such as calling the game off."""
    game: Table | Challenge | None = None
    """The game whose day they may fix."""
    position: Tournament | None = None
    """If the choices are moves: the map that they are made on, which may be a trial."""

    @property
    def question(self) -> str:
        """The call as a sentence, or "" if there is none."""
        return f"{capitalised(self.call)}." if self.call else ""

    @property
    def request(self) -> str:
        """A heading for its choices."""
        return capitalised(self.call) if self.call else self.title


# What one player is shown


def prompts_for(tournament: Tournament, player_id: PlayerId, now: int) -> list[Prompt]:
    """Returns all that is before a player, with what waits for them first. `now` is the Unix time."""
    if not tournament.book.settings.runs_itself:
        return []
    prompts = []
    step = waiting.step_on_map(tournament)
    if step and step.player == player_id:
        prompts.append(
            _asking(Prompt(waiting.map_key(tournament), f"Your game with {tournament.names[step.opponent]}"), step)
        )
    for challenge in challenges.in_force(tournament):
        if player_id in challenge.players:
            prompts.append(_challenge_prompt(tournament, challenge, player_id))
    for table in tournament.live_tables:
        if player_id in table.seats.values():
            prompts.append(_table_prompt(tournament, table, player_id, now))
    opponents = _opponent_options(tournament, player_id)
    if opponents:
        prompts.append(Prompt(NEW_CHALLENGE, "Challenge a player", choices=opponents))
    return sorted(prompts, key=lambda prompt: not prompt.call)


def _opponent_options(tournament: Tournament, player_id: PlayerId) -> tuple[Option, ...]:
    """The enemy's players come first."""
    own_side = tournament.player(player_id).side
    opponents = challenges.possible_opponents(tournament, player_id)
    options = []
    for opponent in sorted(opponents, key=lambda player: (player.side == own_side, folded(player.name))):
        change = partial(challenges.make, tournament, player_id, opponent.id)
        side = tournament.side_name(opponent.side) if opponent.side else "either side"
        options.append(Option(str(opponent.id), tournament.names[opponent.id], change, side))
    return tuple(options)


def _challenge_prompt(tournament: Tournament, challenge: Challenge, player_id: PlayerId) -> Prompt:
    is_challenger = player_id == challenge.challenger
    other = tournament.names[other_player(challenge.players, player_id)]
    call_off = partial(challenges.call_off, tournament, challenge, player_id)
    when = dates.describe(challenge)
    prompt = Prompt(
        key=waiting.challenge_key(challenge),
        title=f"Your game with {other}",
        lines=(when,) if when else (),
        actions=(Option("withdraw", "Call it off", call_off),),
        game=challenge,
    )
    if challenge.agreed is not None:
        return _agreed_prompt(tournament, challenge, player_id, prompt)
    if is_challenger:
        return _telling(prompt, f"{other} has yet to answer your challenge.")
    accept = Option("accept", "Accept", partial(challenges.accept, tournament, challenge))
    decline = Option("decline", "Decline", call_off)
    prompt = _telling(prompt, f"{other} challenges you.")
    return prompt._replace(call=waiting.ANSWER_CHALLENGE, actions=(accept, decline))


def _agreed_prompt(tournament: Tournament, challenge: Challenge, player_id: PlayerId, prompt: Prompt) -> Prompt:
    side = next(side for side, seated in challenge.seats.items() if seated == player_id)
    prompt = _telling(prompt, f"You play {tournament.side_name(side)}.")
    trial = challenges.try_out(tournament, challenge)
    if trial is None:
        reason = "the map is busy with another game" if tournament.stage == "map" else "no pin or arrow is free"
        return _telling(prompt, f"It goes on as soon as it can: {reason}.")

    story = [entry.text for entry in trial.after.book.audit[len(tournament.book.audit) :]]
    prompt = _telling(prompt, " ".join(story))
    if trial.moves != challenge.moves:
        prompt = _telling(prompt, "The map has changed, so the arrow must be placed again.")
    step = waiting.challenge_step(tournament, challenge, trial)
    if step is None:
        begin = Option("begin", "Begin the game", partial(challenges.choose, tournament, challenge, None))
        return prompt._replace(call=waiting.BEGIN, actions=(begin, *prompt.actions))
    if step.player == player_id:
        return _asking(prompt, step)
    return _telling(prompt, f"Waiting for {tournament.names[step.player]} to {step.call}.")


def _table_prompt(tournament: Tournament, table: Table, player_id: PlayerId, now: int) -> Prompt:
    other = tournament.names[other_player(table.seats.values(), player_id)]
    prompt = Prompt(
        key=waiting.table_key(table),
        title=f"{tournament.table_name(table)}, with {other}",
        game=None if table.outcome else table,
    )
    step = waiting.winners_step(tournament, table)
    if step is None:
        return prompt
    if step.player == player_id:
        return _asking(_telling(prompt, "You won. The map follows once you have answered."), step)
    prompt = _telling(prompt, f"The map follows once {other} has made the winner's choice.")
    if now < dates.time_of(tournament, table.reported) + DAYS_TO_CHOOSE * _SECONDS_A_DAY:
        return _telling(prompt, f"After {DAYS_TO_CHOOSE} days you may have it go on without.")
    go_on = Option("lapse", "Go on without their choice", partial(open_play.go_on_without_winner, tournament, table))
    return prompt._replace(actions=(go_on,))


def _telling(prompt: Prompt, line: str) -> Prompt:
    return prompt._replace(lines=(*prompt.lines, line))


def _asking(prompt: Prompt, step: MapStep) -> Prompt:
    choices = tuple(_move_option(step, move) for move in step.position.match.moves)
    is_die = step.position.match.to_move == CHANCE
    return prompt._replace(call=step.call, choices=choices, position=None if is_die else step.position)


def _move_option(step: MapStep, move: Move) -> Option:
    card = step.position.presenter.preview(step.position.match.view(None), move)
    details = []
    for block in card.blocks:
        if isinstance(block, Figure):
            details.append(f"{' '.join([block.label, *block.values])}.")
        elif isinstance(block, Note) and step.position.match.to_move != CHANCE:
            details.append(block.text)
    return Option(move, card.title, partial(step.play, move), " ".join(details))


# What a player does


def answer(tournament: Tournament, player_id: PlayerId, key: str, word: str, now: int) -> Tournament:
    """Does what a player has picked. Raises MaproomError unless it is on offer to that player now."""
    prompt = _prompt_with_key(tournament, player_id, key, now)
    for option in (*prompt.choices, *prompt.actions):
        if option.word == word:
            return option.change()
    raise MaproomError("that is not one of your choices now: look again")


def fix_day(tournament: Tournament, player_id: PlayerId, key: str, text: str, now: int) -> Tournament:
    """Fixes the day of a player's own game, or clears it for a blank. Raises MaproomError if the text is no day."""
    game = _prompt_with_key(tournament, player_id, key, now).game
    if game is None:
        raise MaproomError("that game has no day to fix")
    return challenges.fix_day(tournament, game, dates.parse_day(text))


def _prompt_with_key(tournament: Tournament, player_id: PlayerId, key: str, now: int) -> Prompt:
    for prompt in prompts_for(tournament, player_id, now):
        if prompt.key == key:
            return prompt
    raise MaproomError("that game has just moved on, so nothing was done: look again")
