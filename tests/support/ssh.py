"""A club server on loopback, and clients of it."""

import asyncio
import os
import queue
import re
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member
from maproom.tui.server.keys import asyncssh, key_text
from support.terminal import MAPROOM, PATIENCE
from support.text_terminal import TextDisplay, TextTerminal

_GREETING_LINES = 3
_OPENSSH_OPTIONS = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentitiesOnly=yes", "LogLevel=error")


class Disconnected(AssertionError):
    """A client's channel closed while a test was waiting on its screen."""


@cache
def key_of(name):
    """Returns a private key, which is always the same for the same name."""
    return asyncssh.generate_private_key("ssh-ed25519")


@cache
def _client_loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def run(awaitable):
    """Awaits something on the event loop that all the clients share, and returns its result."""

    async def awaited():
        return await awaitable

    return asyncio.run_coroutine_threadsafe(awaited(), _client_loop()).result(PATIENCE)


def call_soon(function, *args):
    """Calls a function on the clients' event loop, without waiting, and whether or not its connection is still open."""

    def call():
        with suppress(OSError):
            function(*args)

    _client_loop().call_soon_threadsafe(call)


def wait_until(condition):
    """For a condition that no client's screen bears on."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "what was awaited never happened"
        time.sleep(0.01)


def answer_offer_of_orders(client, key):
    """A player is made the offer on first opening a game by turns."""
    client.wait_for("Playing by turns?")
    client.send(key)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """Runs `maproom serve` on a free port. As a context manager, it stops the server and its clients at the end."""

    def __init__(self, home, *flags, members=(), organisers=(), **popen_options):
        self.home = Path(home)
        self.club_folder = ClubFolder(self.home / "server")
        self.club_folder.prepare()
        self._members = members
        self._organisers = organisers
        self._add_members()
        self._connections = []
        self._openssh_clients = []
        self.process = subprocess.Popen(
            [MAPROOM, "serve", "--port", "0", *flags],
            env={**os.environ, "MAPROOM_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            **popen_options,
        )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(_GREETING_LINES))
        self.port = int(re.search(r"ssh -p (\d+) ", self.greeting)[1])
        self._descendants_when_idle = self.descendants()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._drop_clients()
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def reset(self):
        """Makes the server as good as new, for another test: starting one takes longer than most tests do."""
        self._drop_clients()
        wait_until(lambda: self.descendants() <= self._descendants_when_idle)
        folder = self.club_folder.folder
        for subfolder in ("games", "events", "settings"):
            shutil.rmtree(folder / subfolder, ignore_errors=True)
        for path in folder.glob("members.json*"):
            path.unlink()
        self.club_folder = ClubFolder(folder)
        self.club_folder.prepare()
        database = self.club_folder.database
        for (table,) in database.rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'facts'"):
            database.run(f"DELETE FROM {table}")
        self.club_folder.address.record_listening("127.0.0.1", self.port)  # a test may have run a second server here
        self.club_folder.log.write_text("")
        self._add_members()

    def _add_members(self):
        members = self.club_folder.members
        for name in (*self._members, *self._organisers):
            members.add_key(name, key_text(key_of(name)))
        for name in self._organisers:
            members.amend(name, lambda member: Member(member.keys, organiser=True))

    def _drop_clients(self):
        while self._connections:
            call_soon(self._connections.pop().abort)
        while self._openssh_clients:
            self._openssh_clients.pop().drop()

    def descendants(self):
        """Returns the processes that the server has started, and theirs."""
        return set(psutil.Process(self.process.pid).children(recursive=True))

    @property
    def log(self):
        return self.club_folder.log.read_text()

    def latest_game_file(self):
        return self.club_folder.games.file(max(self.club_folder.games.folder.glob("*.json"), key=os.path.getmtime))

    def log_in(self, name, key=None, **options):
        """Returns a connection that has no terminal yet. `key` is the name whose key is offered, if not their own."""
        defaults = {"known_hosts": None, "agent_path": None, "config": None, "client_keys": [key_of(key or name)]}
        connection = run(asyncssh.connect("127.0.0.1", self.port, username=name, **(defaults | options)))
        self._connections.append(connection)
        return connection

    def connect(self, name, key=None, expect="On now", **options):
        """Returns a client, once its screen shows the text `expect`. By default that is the lobby."""
        client = Client(self.log_in(name, key), **options)
        client.wait_for(expect)
        return client

    def connect_with_openssh(self, name):
        """Like `connect`, but through a stock OpenSSH client where there is one."""
        if not shutil.which("ssh"):
            return self.connect(name)
        client = self.start_openssh(name.capitalize(), keys=[name])
        client.wait_for("On now")
        return client

    def start_openssh(self, name, keys, *options):
        """Returns a stock OpenSSH client, which offers the keys of those names in turn. Its `options` are for -o."""
        flags = [f"-o{option}" for option in (*options, *_OPENSSH_OPTIONS)]
        for key in keys:
            key_path = self.home / key
            key_of(key).write_private_key(key_path)
            key_path.chmod(0o600)
            flags.append(f"-i{key_path}")
        client = TextTerminal("ssh", "-F/dev/null", *flags, f"-p{self.port}", f"{name}@127.0.0.1")
        self._openssh_clients.append(client)
        return client


class _Receiver(asyncssh.SSHClientSession):
    def __init__(self):
        self.chunks = queue.SimpleQueue()
        self.is_closed = False

    def data_received(self, data, datatype):
        self.chunks.put(data)

    def connection_lost(self, exc):
        self.is_closed = True


class Client(TextDisplay):
    """A terminal, opened on a connection."""

    def __init__(self, connection, size=(80, 24), **options):
        super().__init__(size)
        self.connection = connection
        defaults = {"term_type": "xterm-256color", "term_size": size, "encoding": None}
        self.channel, self._receiver = run(connection.create_session(_Receiver, **(defaults | options)))

    def send(self, keys):
        call_soon(self.channel.write, keys.encode() if isinstance(keys, str) else keys)

    def read(self, seconds):
        try:
            return self._receiver.chunks.get(timeout=seconds)
        except queue.Empty:
            return b""

    def wait_until(self, condition, what="what was awaited"):
        """Raises Disconnected if the channel closes first."""

        def holds():
            has_read_all = self._receiver.is_closed and self._receiver.chunks.empty()
            if condition():
                return True
            if has_read_all:
                raise Disconnected(f"the channel closed before {what} appeared:\n{self.text}")
            return False

        super().wait_until(holds, what)

    def drop(self):
        call_soon(self.connection.abort)

    def wait_closed(self):
        """Reads the rest of the output, and returns the exit status."""
        run(self.channel.wait_closed())
        self.settle(quiet=0)
        return self.channel.get_exit_status()
