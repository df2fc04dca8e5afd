"""The words with which a member arranges their own games, in a campaign that runs itself."""

import time
from collections.abc import Callable

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import prompts
from maproom.core.tournament.book import PlayerId
from maproom.core.tournament.prompts import Prompt
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.linemode.commands import Command
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.server.linemode.member_io import MemberIO
from maproom.tui.server.linemode.words import Words, ask_for_text

_FIX_DAY = "day"
_NO_DAY = "none"


class OwnGames:
    def __init__(self, file: TournamentFile, login: str, io: MemberIO, after_change: Callable[[], None]) -> None:
        self._file = file
        self._login = login
        self._io = io
        self._after_change = after_change

    def words(self) -> Words:
        return {
            "answer": Command(self._answer, "do what you are awaited for"),
            "challenge": Command(self._challenge, "challenge a player to a game"),
            "games": Command(self._pick_game, "pick one of your games, to fix its day or call it off"),
        }

    def _answer(self, _: str) -> None:
        self._pick([prompt for prompt in self._prompts() if prompt.call], "you have nothing to answer")

    def _challenge(self, _: str) -> None:
        offered = [prompt for prompt in self._prompts() if prompt.key == prompts.NEW_CHALLENGE]
        self._pick(offered, "there is nobody whom you can challenge just now")

    def _pick_game(self, _: str) -> None:
        games = [prompt for prompt in self._prompts() if prompt.key != prompts.NEW_CHALLENGE]
        self._pick(games, "you have no game just now")

    def _pick(self, offered: list[Prompt], refusal: str) -> None:
        if not offered:
            raise MaproomError(refusal)
        prompt = choose(self._io, "Which game?", [Choice(prompt.title, prompt) for prompt in offered])
        for line in prompt.lines:
            self._io.say(line)
        choices: list[Choice[str | None]] = []
        for option in (*prompt.choices, *prompt.actions):
            label = f"{option.label}: {option.detail}" if option.detail else option.label
            choices.append(Choice(label, option.word))
        if prompt.game:
            choices.append(Choice("Fix a day", _FIX_DAY))
        word = choose(self._io, prompt.question or "Choose one.", [*choices, Choice("Not now", None)])
        if word == _FIX_DAY:
            typed = ask_for_text(self._io, f"Which day? Type year-month-day, or {_NO_DAY}.")
            self._enter(prompts.fix_day, prompt, "" if typed == _NO_DAY else typed)
        elif word:
            self._enter(prompts.answer, prompt, word)

    def _enter(
        self, act: Callable[[Tournament, PlayerId, str, str, int], Tournament], prompt: Prompt, text: str
    ) -> None:
        news: list[str] = []

        def change(tournament: Tournament) -> Tournament:
            changed = act(tournament, self._own_id(tournament), prompt.key, text, int(time.time()))
            news[:] = [entry.text for entry in changed.book.audit[len(tournament.book.audit) :]]
            return changed

        self._file.enter(change, self._login)
        for line in news:
            self._io.say(line)
        self._after_change()

    def _prompts(self) -> list[Prompt]:
        tournament = self._file.read()
        return prompts.prompts_for(tournament, self._own_id(tournament), int(time.time()))

    def _own_id(self, tournament: Tournament) -> PlayerId:
        player = tournament.player_with_login(self._login)
        if player is None:
            raise MaproomError("you are not on this event's roster")
        return player.id
