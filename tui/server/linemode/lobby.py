"""The lobby in lines: what waits for the member, and a word for each thing that the club offers."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.game_index import GameEntry
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.listing import LibraryEntry
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.scenarios.puzzle_sets import today
from maproom.tui.linemode.commands import Command
from maproom.tui.linemode.line_io import is_quit
from maproom.tui.linemode.menu import choose_key
from maproom.tui.linemode.puzzle import solve_puzzles
from maproom.tui.render.plain_text import sentence
from maproom.tui.server.linemode import new_game, records
from maproom.tui.server.linemode.actions import choose_action, take_action
from maproom.tui.server.linemode.event import LineEvent
from maproom.tui.server.linemode.game_list import GameList
from maproom.tui.server.linemode.member_io import MemberIO, VisitEnded
from maproom.tui.server.linemode.notices import change_notices
from maproom.tui.server.linemode.pages import follow_pages
from maproom.tui.server.linemode.settings import change_settings
from maproom.tui.server.linemode.shared_game import play_games
from maproom.tui.server.linemode.words import Words, explaining_refusals, obey
from maproom.tui.server.session import damaged_files, game_setup, membership_pages
from maproom.tui.server.session.game_actions import GameAction, actions_for
from maproom.tui.server.session.goodbyes import GOODBYE
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.menu_page import MenuPage
from maproom.tui.session.puzzles.collection import Collection
from maproom.tui.session.puzzles.listing import solvers_sentences
from maproom.tui.session.puzzles.session import PuzzleSession
from maproom.tui.session.save_summary import BACKUP_OFFER


class LineLobby:
    def __init__(self, user: ClubUser, io: MemberIO, *, has_screen: bool) -> None:
        """`has_screen` is whether the member's terminal could show the full screen."""
        self._user = user
        self._io = io
        self._has_screen = has_screen
        self._games = GameList(user)
        self._wants_screen = False

    def run(self) -> None:
        """Returns if the member asks for the full screen, and otherwise raises VisitEnded."""
        self._io.say(f"Maproom club. Hello, {self._user.login}.")
        if self._user.settings_fault:
            self._io.say(f"Your usual settings don't apply: {self._user.settings_fault}.")
        self._read_list()
        self._io.say("Type a game's number, new, help or quit.")
        if self._has_screen:
            self._io.say("Type screen for the full screen.")
        while not self._wants_screen:
            news = self._games.news()
            if news:
                self._io.ring()
                self._io.say(*news)
            line = self._io.ask_briefly()
            if line is None:
                continue
            if is_quit(line):
                raise VisitEnded(GOODBYE)
            with explaining_refusals(self._io):
                self._obey(line.strip())

    def _words(self) -> Words:
        user = self._user
        io = self._io
        words = {
            "play": Command(self._open, "play, join or watch a game: play NUMBER, or the number alone"),
            "watch": Command(self._watch, "only watch: watch NUMBER"),
            "games": Command(lambda _: self._read_list(is_whole=True), "the whole list; Enter alone is its start"),
            "actions": Command(self._choose_action, "resign, decline, a draw, a claim, a rematch: actions NUMBER"),
            "new": self._starting(partial(new_game.ask_for_game, user, io), "a game with a member, or the computer"),
            "quick": self._starting(lambda: game_setup.create_quick_game(user).path, "a game against the computer"),
            "guided": self._starting(partial(new_game.ask_for_guided_game, user, io), "learn a game by playing it"),
            "puzzles": Command(self._solve_puzzles, "the daily puzzle, and then others"),
            "ladder": Command(partial(records.read_ladders, user, io), "the members by their ratings"),
            "record": Command(partial(records.read_record, user, io), "yours; or a head-to-head: record NAME"),
            "solo": Command(lambda _: records.read_solo_record(user, io), "your record against the computer"),
            "finished": Command(self._open_finished, "finished games, to review: finished, or finished NAME"),
            "who": Command(self._say_who_is_on, "the members who are on now"),
            "notices": Command(lambda _: change_notices(user, io), "be told of your move while you are away"),
            "computers": self._paging(membership_pages.computers_page, "add or remove a computer of yours"),
            "settings": Command(lambda _: change_settings(user, io), "line mode at every login, ASCII, the tutor"),
            "screen": Command(self._go_to_screen, "leave line mode for the full screen"),
        }
        if user.is_organiser:
            words["invite"] = self._paging(membership_pages.invitations_page, "invite a friend to the club")
            words["members"] = self._paging(membership_pages.members_page, "the members, their roles and their keys")
        return words

    def _paging(self, first_page: Callable[[ClubUser], MenuPage], help_text: str) -> Command:
        return Command(lambda _: follow_pages(first_page(self._user), self._io), help_text)

    def _starting(self, begin: Callable[[], Path], help_text: str) -> Command:
        return Command(lambda _: self._play(begin()), help_text)

    def _obey(self, line: str) -> None:
        first_word, _, number = line.lower().partition(" ")
        words = self._words()
        if not line or self._io.means_leave(line):
            self._read_list()
        elif line.isdigit():
            self._open(line)
        elif first_word == "join":
            self._open(number.strip())
        elif first_word not in words and number.strip().isdigit():
            self._take_named_action(first_word, number.strip())
        else:
            obey(words, line, self._io)

    def _read_list(self, *, is_whole: bool = False) -> None:
        self._io.say(*self._games.lines(is_whole=is_whole))

    def _say_who_is_on(self, _: str) -> None:
        names = sorted(set(who_is_on(self._user.club_folder.online)))
        self._io.say(f"On now ({len(names)}): {', '.join(names)}.")

    # Going to a game, an event or a puzzle

    def _visit(self, place: Callable[[], None]) -> None:
        """Comes back to the list. A file that won't open is offered its backup, as on the screen."""
        try:
            place()
        except UnopenableFile as error:
            self._offer_backup(error)
        self._io.say("The lobby.")
        self._read_list()

    def _offer_backup(self, error: UnopenableFile) -> None:
        damaged_files.log_unopenable(error)
        if not (damaged_files.may_restore(self._user, error) and error.has_good_backup):
            raise error
        self._io.say(sentence(error.problem))
        if self._io.confirms(BACKUP_OFFER):
            error.file.restore_backup()

    def _play(self, path: Path) -> None:
        self._visit(partial(play_games, self._user, path, self._io))

    def _open(self, number: str) -> None:
        target = self._games.row(number).target
        if isinstance(target, GameEntry) and not target.summary.finished:
            self._take_free_seat(target)
        self._watch(number)

    def _take_free_seat(self, game: GameEntry) -> None:
        login = self._user.login
        sides = game.summary.company.seats_open_to(login, game.summary.seats)
        if sides:
            seats = {side.id: f"Play {side.name}" for side in game.summary.scenario.sides if side.id in sides}
            side = choose_key(self._io, "Which seat?", seats)
            self._user.club_folder.games.file(game.path).update(lambda shared: shared.join(login, side))

    def _watch(self, number: str) -> None:
        target = self._games.row(number).target
        if isinstance(target, LibraryEntry):
            self._visit(LineEvent(self._user, target.path, self._io).run)
        else:
            self._play(target.path)

    def _open_finished(self, names: str) -> None:
        path = records.choose_finished_game(self._user, self._io, names)
        if path:
            self._play(path)

    def _solve_puzzles(self, _: str) -> None:
        collection = Collection(self._user.library)
        for line in solvers_sentences(self._user.library, today()):
            self._io.say(line)
        self._visit(partial(solve_puzzles, PuzzleSession(collection, collection.open()), self._io))

    def _go_to_screen(self, _: str) -> None:
        if not self._has_screen:
            raise MaproomError("the full screen needs a terminal: connect without -T, and with TERM other than dumb")
        self._user.change_settings(replace(self._user.settings, line_mode=False))
        self._wants_screen = True

    # A game's actions

    def _actions(self, number: str) -> list[GameAction]:
        """Says which game they are for, as it stands now."""
        row = self._games.row(number)
        entry = self._user.club_folder.games.index.entry(row.target.path.stem)
        self._io.say(f"{row.players}; {row.name}.")
        return actions_for(self._user, entry, int(time.time())) if entry else []

    def _choose_action(self, number: str) -> None:
        self._take(choose_action(self._actions(number), self._io))

    def _take_named_action(self, word: str, number: str) -> None:
        named = [action for action in self._actions(number) if action.word == word]
        if not named:
            raise MaproomError(f"that can't be done with this game. Type actions {number} for what can")
        self._take(named[0])

    def _take(self, action: GameAction) -> None:
        following = take_action(action, self._io)
        if following:
            self._play(following)
