"""Plays a simulation's games on several cores.

Each worker is dealt its games at the start, and sends their results down a pipe of its own. So when either end of a
pipe dies, the other finds out. The standard library's pools share a queue instead: `multiprocessing.Pool` waits for
ever for a killed worker, and the workers of a `ProcessPoolExecutor` outlive a killed parent.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress

from maproom.core.analysis.simulation import Simulation
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Result

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_BATCH_SECONDS = 0.1


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_games(simulation: Simulation, games: int, workers: int) -> Generator[Result, None, None]:
    """Yields the results, in the order of the games. Closing the generator ends the workers.

    Raises a MaproomError if a worker can't be started or is killed, and passes on whatever a game raises.
    """
    workers = min(workers, games)
    if workers == 1:
        for number in range(games):
            yield simulation.play(number)
        return
    shares = [range(first, games, workers) for first in range(workers)]
    with ExitStack() as stack:
        try:
            pipes = [stack.enter_context(_running_worker(simulation, share)) for share in shares]
        except OSError as error:
            raise MaproomError(f"can't start {workers} workers ({error.strerror}): try fewer") from None
        received = [_receive_results(pipe) for pipe in pipes]
        for number in range(games):
            yield next(received[number % workers])


@contextmanager
def _running_worker(simulation: Simulation, game_numbers: range) -> Iterator[Connection]:
    """Starts a worker, gives the pipe that its results come down, and kills it on leaving."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    # Spawned, since a fork would hold the reading end too, and never learn that its parent had been killed.
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_send_results, args=(simulation, game_numbers, writer), daemon=True)
    # The worker inherits this setting, so that Ctrl+C reaches only the parent.
    usual_handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        writer.close()
    try:
        yield reader
    finally:
        process.kill()
        process.join()
        reader.close()


def _send_results(simulation: Simulation, game_numbers: range, pipe: Connection) -> None:
    """A worker's whole job. It sends an exception in place of a result, and stops quietly if the parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, this is not inherited
    with suppress(BrokenPipeError):
        try:
            for batch in _batches(simulation, game_numbers):
                pipe.send(batch)
        except Exception as error:
            pipe.send(error)


def _batches(simulation: Simulation, game_numbers: range) -> Iterator[list[Result]]:
    """Quick games go together, as waking the parent for each would cost a good part of playing it."""
    batch = []
    due = time.monotonic() + _BATCH_SECONDS
    for number in game_numbers:
        batch.append(simulation.play(number))
        if time.monotonic() >= due or number == game_numbers[-1]:
            yield batch
            batch = []
            due = time.monotonic() + _BATCH_SECONDS


def _receive_results(pipe: Connection) -> Iterator[Result]:
    while True:
        try:
            message: list[Result] | Exception = pipe.recv()
        except EOFError:
            raise MaproomError("a worker was stopped before it had finished") from None
        if isinstance(message, Exception):
            raise message
        yield from message
