"""Drives the app with keys, and reads its screen as text."""

import asyncio
from contextlib import contextmanager
from itertools import count

from rich.cells import cell_len
from textual import events

from maproom.saves.club.folder import ClubFolder
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.app import MaproomApp
from maproom.tui.organiser.opening import open_console
from maproom.tui.screens import navigation
from maproom.tui.screens.user import User
from maproom.tui.server.screens.app import ClubApp
from maproom.tui.server.session.member import ClubUser
from maproom.tui.terminal import terminal_capabilities
from maproom.tui.widgets.terminal_input import InputParser

_BRIEF_WAIT = 10  # pauses


class Player:
    waits_for_work = True
    """Whether to wait for all that a key starts. An estimate of a long game takes minutes."""

    def __init__(self, app, pilot, runner):
        self.app, self._pilot, self._run = app, pilot, runner

    @property
    def lines(self):
        with self.app._context():
            return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines).replace("\xa0", " ")

    @property
    def prompt(self):
        return self.lines[-2].strip()

    @property
    def match(self):
        return self.app.user.session.match

    def press(self, *keys):
        for key in keys:
            self._run(self._press(key))

    def tap(self, key):
        """Without waiting for any work that the key starts."""
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    def type(self, text):
        self.press(*text)

    def post(self, event):
        self.app.post_message(event)
        self._run(self._settle())

    def send(self, data):
        """Bytes from the terminal, all at once and then a silence, through the app's own parser."""
        seconds = count(step=60)
        parser = InputParser(clock=lambda: next(seconds))
        for message in [*parser.feed(data.decode(errors="replace")), *parser.tick()]:
            self.app.post_message(message)
        self._run(self._settle())

    def resize(self, width, height):
        self._run(self._pilot.resize_terminal(width, height))
        self.wait(lambda: self.app.screen.size == (width, height) == (cell_len(self.lines[0]), len(self.lines)))

    def click(self, text):
        y = next(y for y, line in enumerate(self.lines) if text in line)
        self._run(self._pilot.click(offset=(self.lines[y].index(text), y)))
        self._run(self._settle())

    def wait(self, condition):
        for _ in range(3000):
            if condition():
                return
            self._run(asyncio.sleep(0.01))
        raise AssertionError(self.text)

    def sees(self, *phrases):
        text = self.text
        assert [phrase for phrase in phrases if phrase not in text] == [], text

    async def _press(self, key):
        name = {":": "colon", "/": "slash", "?": "question_mark", " ": "space"}.get(key, key)
        self.app.post_message(events.Key(name, key if len(key) == 1 else None))
        await self._settle()

    async def _settle(self):
        """Until the key is dealt with, the computer has moved, and the screen is laid out."""
        for _ in range(2):
            if self.app._exit:
                return
            await self._pilot.pause(0)
            for _ in count() if self.waits_for_work else range(_BRIEF_WAIT):
                if all(worker.is_finished for worker in self.app.workers):
                    break
                await asyncio.sleep(0.002)


def running(library, match=None, size=(80, 24), opening=None, ascii_only=False):
    opening = (lambda app: app.go(navigation.StartGame(match))) if match else opening
    return driving(MaproomApp(User(library, terminal_capabilities(ascii_only=ascii_only)), opening), size)


def club_app(home):
    """The app as Ann has it, at a new club with no server in between."""
    house = ClubFolder(home / "server")
    house.prepare()
    return ClubApp(ClubUser(house, "ann", terminal_capabilities(ascii_only=False)), idle_minutes=60)


@contextmanager
def driving(app, size=(80, 24)):
    """The app stays in one task, which runs each of the test's steps in turn."""
    loop = asyncio.new_event_loop()
    steps, started = asyncio.Queue(), loop.create_future()

    async def serve():
        async with app.run_test(size=size) as pilot:
            started.set_result(pilot)
            while step := await steps.get():
                step[1].set_result(await step[0])

    def wait(future):
        loop.run_until_complete(asyncio.wait([future, task], return_when=asyncio.FIRST_COMPLETED))
        return (future if future.done() else task).result()

    def run(coroutine):
        done = loop.create_future()
        steps.put_nowait((coroutine, done))
        return wait(done)

    task = loop.create_task(serve())
    try:
        player = Player(app, wait(started), run)
        run(player._settle())
        yield player
    finally:
        steps.put_nowait(None)
        try:
            loop.run_until_complete(task)
        finally:
            loop.run_until_complete(loop.shutdown_default_executor())
            loop.close()


@contextmanager
def organising(library, event, size=(80, 24)):
    """The console, on an event of its own or on an event's file."""
    file = event if isinstance(event, TournamentFile) else library.start_tournament(event)
    with running(library, size=size, opening=lambda app: open_console(app, file)) as player:
        player.event = TournamentFile(file.path).read
        player.path = file.path
        yield player
