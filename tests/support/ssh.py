"""A club server on loopback, and clients of it."""

import asyncio
import os
import queue
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.games import SharedGameFile
from maproom.tui.server.keys import asyncssh, key_text
from support.terminal import MAPROOM, PATIENCE, Display, Terminal


@cache
def key_of(name):
    return asyncssh.generate_private_key("ssh-ed25519")


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def run(awaitable):
    """On the loop that all the clients share."""

    async def awaited():
        return await awaitable

    return asyncio.run_coroutine_threadsafe(awaited(), _loop()).result(PATIENCE)


class Server:
    def __init__(self, home, *flags, members=(), organisers=()):
        self.house, self._clients = ClubFolder(Path(home) / "server"), []
        self.house.prepare()
        for name in (*members, *organisers):
            self.house.members.add_key(name, key_text(key_of(name)))
        for name in organisers:
            self.house.members.amend(name, lambda member: type(member)(member.keys, organiser=True))
        self.process = subprocess.Popen(
            [MAPROOM, "serve", "--port", "0", *flags],
            env={**os.environ, "MAPROOM_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(3))
        self.port = int(re.search(r"ssh -p (\d+) ", self.greeting)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.drop()
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    @property
    def log(self):
        return self.house.log.read_text()

    @property
    def game(self):
        """The latest."""
        return SharedGameFile(self.house.games.postings()[0].path).read()

    def dial(self, name, key=None, **options):
        options = {
            "known_hosts": None,
            "agent_path": None,
            "config": None,
            "client_keys": [key_of(key or name)],
            **options,
        }
        return run(asyncssh.connect("127.0.0.1", self.port, username=name, **options))

    def openssh(self, name):
        """Through a stock OpenSSH client, where there is one."""
        if not shutil.which("ssh"):
            return self.connect(name)
        key_of(name).write_private_key(key := self.house.folder.with_name(name))
        key.chmod(0o600)
        options = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentitiesOnly=yes", "LogLevel=error")
        flags = ("-F/dev/null", *(f"-o{each}" for each in options), f"-i{key}", f"-p{self.port}")
        self._clients.append(client := Terminal("ssh", *flags, f"{name.capitalize()}@127.0.0.1"))
        client.wait_for("On now")
        return client

    def abort(self, connection):
        _loop().call_soon_threadsafe(connection.abort)

    def connect(self, name, key=None, sight="On now", **options):
        client = Client(self.dial(name, key), **options)
        self._clients.append(client)
        client.wait_for(sight)
        return client


class Client(Display):
    def __init__(self, connection, size=(80, 24), **options):
        super().__init__(size)
        self.connection, self.arrivals = connection, queue.SimpleQueue()
        arrivals = self.arrivals

        class Receiver(asyncssh.SSHClientSession):
            def data_received(self, data, datatype):
                arrivals.put(data)

        options = {"term_type": "xterm-256color", "term_size": size, "encoding": None, **options}
        self.channel, _ = run(connection.create_session(Receiver, **options))

    def call(self, method, *args):
        def quietly():
            with suppress(OSError):
                method(*args)

        _loop().call_soon_threadsafe(quietly)

    def send(self, keys):
        self.call(self.channel.write, keys.encode() if isinstance(keys, str) else keys)

    def read(self, seconds):
        try:
            return self.arrivals.get(timeout=seconds)
        except queue.Empty:
            return b""

    def drop(self):
        self.call(self.connection.abort)

    def wait_closed(self):
        run(self.channel.wait_closed())
        self.settle(0.05)
        return self.channel.get_exit_status()
