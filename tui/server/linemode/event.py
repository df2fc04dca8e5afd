"""An event in lines: the member's table and its briefing, the pairings and standings, and sending in a result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import claims, listings, private_links, results
from maproom.core.tournament.book import Outcome, Table
from maproom.core.tournament.listings import TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.core.tournament.waiting import Wait
from maproom.saves.storage.site_address import site_for_links
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.linemode.commands import Command
from maproom.tui.linemode.describe_map import describer_for
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.render.plain_text import block_text, sentence
from maproom.tui.server.linemode.member_io import MemberIO
from maproom.tui.server.linemode.own_games import OwnGames
from maproom.tui.server.linemode.tables import table_lines
from maproom.tui.server.linemode.words import Words, ask_for_text, explaining_refusals, obey
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.player_page import page_for, table_to_report, unfinished_tables_of, waits_for

_LOSSES = {str(units): units for units in range(10)}


class LineEvent:
    """Each word reads the event's file afresh."""

    def __init__(self, user: ClubUser, path: Path, io: MemberIO) -> None:
        self._login = user.login
        self._file = TournamentFile(path)
        self._watched_file = TournamentFile(path)
        """Kept apart, so that a word which reads the event hides no change from the news."""
        self._io = io
        self._tables_told: set[tuple[int, bool]] = set()
        self._waits_told: set[Wait] = set()
        self._runs_itself = False
        self._own_games = OwnGames(self._file, user.login, io, self._read_page)

    def run(self) -> None:
        """Raises SaveError if the event can't be opened."""
        self._read_page()
        while True:
            self._tell_news()
            line = self._io.ask_briefly()
            if line is None:
                continue
            if self._io.means_leave(line):
                return
            with explaining_refusals(self._io):
                obey(self._words(), line.strip() or "table", self._io)

    def _tell_news(self) -> None:
        """Reads the page again if the member has been given a game or is newly awaited, or a result is disputed."""
        with suppress(MaproomError):  # the next word says what is wrong
            if self._watched_file.changed() and self._has_news(self._file.read()):
                self._io.ring()
                self._read_page()

    def _has_news(self, tournament: Tournament) -> bool:
        is_newly_awaited = not self._waits_told.issuperset(waits_for(tournament, self._login))
        return is_newly_awaited or bool(self._tables(tournament) - self._tables_told)

    def _tables(self, tournament: Tournament) -> set[tuple[int, bool]]:
        """The id of each of the member's unfinished tables, and whether its result is disputed."""
        return {(table.id, claims.is_disputed(table)) for table in unfinished_tables_of(tournament, self._login)}

    def _words(self) -> Words:
        return {
            **(self._own_games.words() if self._runs_itself else {}),
            "table": Command(lambda _: self._read_page(), "your table, its briefing and your side's plan"),
            "result": Command(self._send_in_result, "send in your game's result"),
            "link": Command(self._read_link, "your private link to the event's site"),
            "pairings": Command(partial(self._read_table, listings.pairings_by_table), "who plays whom"),
            "standings": Command(partial(self._read_table, listings.ranking), "the players, best first"),
            "map": Command(self._read_map, "every area, with its holder and troops"),
        }

    def _read_page(self) -> None:
        tournament = self._file.read()
        self._tables_told = self._tables(tournament)
        self._waits_told = set(waits_for(tournament, self._login))
        self._runs_itself = tournament.book.settings.runs_itself
        page = page_for(tournament, tournament.player_with_login(self._login), report_key="The word result")
        self._io.say(sentence(listings.progress_heading(tournament)), *(block_text(block) for block in page))
        own_words = "answer, challenge, games, " if self._runs_itself else ""
        self._io.say(f"Type {own_words}result, table, pairings, standings, map or back.")

    def _read_link(self, _: str) -> None:
        site = site_for_links(self._file.path)
        tournament = self._file.read_with_links()
        player = tournament.player_with_login(self._login)
        if player is None:
            raise MaproomError("you are not on this event's roster")
        self._io.say(
            "Anyone who has this link can act for you:", private_links.link_of(tournament, player.id, site.url)
        )

    def _read_table(self, table_of: Callable[[Tournament], TextTable], _: str) -> None:
        table = table_of(self._file.read())
        self._io.say(sentence(table.title), *(table_lines(table.headings, table.rows) or ["  None yet."]))

    def _read_map(self, _: str) -> None:
        tournament = self._file.read()
        self._io.say(*describer_for(tournament.presenter.map, tournament.scenario).describe(tournament.scene))

    def _send_in_result(self, _: str) -> None:
        tournament = self._file.read()
        table = table_to_report(tournament, self._login)
        if table is None:
            raise MaproomError("you have no game that needs a result")
        outcome = self._ask_for_outcome(tournament, table)
        entered = self._file.enter(lambda now: results.send_in_result(now, table, outcome, self._login), self._login)
        result = results.describe_result(entered, table, outcome)
        state = claims.state_of(entered.table(table.id))
        self._io.say(f"{entered.table_name(table)}, sent in: {result}. It is {state}.")
        if self._has_news(entered):
            self._read_page()

    def _ask_for_outcome(self, tournament: Tournament, table: Table) -> Outcome:
        names = {side: tournament.names[player] for side, player in table.seats.items()}
        choices: list[Choice[Side | None]] = []
        for side in tournament.match.game.sides:
            choices.append(Choice(f"{tournament.side_name(side)} win: {names[side]}", side))
        winner = choose(self._io, f"{tournament.table_name(table)}. Who won?", [*choices, Choice("Draw", None)])
        losses = {side: self._ask_for_losses(names[side]) for side in results.sides_needing_losses(tournament, winner)}
        return Outcome(winner=winner, losses=losses)

    def _ask_for_losses(self, player: str) -> int:
        while True:
            answer = ask_for_text(self._io, f"How many units did {player} lose? Type 0 to 9, and 9 for more.")
            if answer in _LOSSES:
                return _LOSSES[answer]
