"""The turns of a game in line mode: says what is to be chosen, obeys a typed line, and moves for the computer."""

from maproom.core.display.drafts import Draft
from maproom.core.display.scene import Note
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move
from maproom.saves.storage.settings import SettingsFile
from maproom.tui.linemode.commands import STAFF_IS_PLANNING, Command, Commands
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.shortcuts import SEPARATOR, LineShortcuts
from maproom.tui.linemode.tutor import LineTutor
from maproom.tui.render.plain_text import block_text
from maproom.tui.session import advice
from maproom.tui.session.session import Session


class LineTurns:
    """Adds the tutor and the shortcuts to the commands that it is given."""

    def __init__(self, session: Session, commands: Commands, settings_file: SettingsFile, io: LineIO) -> None:
        self._session = session
        self._presenter = session.presenter
        self._commands = commands
        self._io = io
        self._tutor = LineTutor(session, settings_file, io)
        commands.add("tutor", Command(self._tutor.switch, "a warning before a blunder: tutor on, or tutor off"))
        self._shortcuts = LineShortcuts(session, io, self._play_draft, self._heeds_cautions)
        if session.has_shortcuts:
            commands.after_hint = self._shortcuts.offer_hinted_run
            for name, command in self._shortcuts.commands().items():
                commands.add(name, command)
        self._warnings_given: tuple[Note, ...] = ()

    def forget_warnings(self) -> None:
        """Has them all given again, for another player."""
        self._warnings_given = ()

    def play_for_computer(self, level: str, is_announced: bool) -> bool:
        """Makes its move. If that takes long, a person is told so, unless they have been. Returns whether they know."""
        session = self._session
        if is_announced:
            session.play_for_computer(advice.computer_move(session.match, level))
            return True
        is_staff = session.match.to_move in session.humans
        with self._io.saying_if_slow(STAFF_IS_PLANNING if is_staff else f"The computer ({level}) is thinking.") as told:
            move = advice.computer_move(session.match, level)
        session.play_for_computer(move)
        return told.is_set()

    def announce_decision(self) -> None:
        """Says who is to choose what, with any new warnings and the legal moves."""
        self._tutor.prepare()
        match = self._session.match
        view = self._session.view()
        prompt = self._presenter.prompt(view, ())
        if match.to_move == CHANCE:
            self._io.say(f"Dice: {prompt}")
            return
        scene = self._presenter.scene(view)
        for warning in scene.warnings:
            if warning not in self._warnings_given:
                self._io.say(block_text(warning))
        self._warnings_given = scene.warnings
        assert match.to_move is not None
        mover = match.game.scenario.side(match.to_move)
        self._io.say(f"{scene.progress.turn_name}. {mover.people}: {prompt}")
        self._commands.list_moves()
        self._shortcuts.announce()

    def obey(self, line: str) -> None:
        """Runs a command or plays a move. Bare numbers are dice."""
        first_word, _, rest = line.strip().partition(" ")
        command = self._commands.find(first_word)
        if command and not self._is_scripts_move(first_word, line):
            command.run(rest.strip())
        elif first_word.isdigit():
            self._play(f"roll {line}")
        elif SEPARATOR in line and not self._is_one_move(line):
            self._shortcuts.play_list(line)
        else:
            self._play(line)

    def _is_scripts_move(self, first_word: str, line: str) -> bool:
        """Whether a piped line that looks like a shortcut is a move, as `staff` is when it names a card."""
        if self._io.is_terminal or first_word.lower() not in self._shortcuts.commands():
            return False
        return self._is_one_move(line)

    def _heeds_caution(self, move: Move) -> bool:
        caution = self._presenter.caution(self._session.view(), move)
        return caution is not None and self._thinks_better(caution, move, is_final=self._session.would_be_final(move))

    def _heeds_cautions(self, draft: Draft) -> bool:
        """As for one move, with each of a draft's judged after those before it."""
        cautions = []
        so_far = self._session.draft()
        for move in draft.moves:
            cautions.append(self._presenter.caution(so_far.view(), move))
            so_far = so_far.then(move)
        said = " ".join(dict.fromkeys(caution for caution in cautions if caution))
        return bool(said) and self._thinks_better(said, ", ".join(draft.moves), is_final=draft.is_final)

    def _thinks_better(self, caution: str, moves: str, *, is_final: bool) -> bool:
        """Says a caution. If there would be no undo, a person is asked, and may take the moves back."""
        if not (self._io.is_terminal and is_final):
            self._io.say(f"Note: {caution}")
            return False
        if self._io.confirms(f"{caution} Go ahead?"):
            return False
        self._io.say(f"Not played: {moves}.")
        return True

    def _is_one_move(self, line: str) -> bool:
        """A name may have a comma in it."""
        try:
            self._session.check(line)
        except MaproomError:
            return False
        return True

    def _play_draft(self, draft: Draft) -> None:
        if self._tutor.allows(*draft.moves):
            self._session.play_draft(draft)
            self._io.say(f"Played: {', '.join(draft.all_moves)}.")

    def _play(self, text: str) -> None:
        """Makes a move and says what it did, unless a report is about to."""
        move = self._session.check(text)
        if self._heeds_caution(move) or not self._tutor.allows(move):
            return
        ply = len(self._session.match.plies)
        self._session.play(text)
        for entry in self._session.journal:
            entry_ply, _ = entry.place
            if entry_ply >= ply:
                if not entry.stops_play:
                    self._io.say(block_text(entry.story.line))
                return
