"""Plays one position out many times, on several cores."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection

from maproom.core.analysis.simulation import Simulation
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Result


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(simulation: Simulation, games: int, workers: int) -> Generator[Result, None, None]:
    """In the order of the games. Closing this ends the workers."""
    workers = min(workers, games)
    if workers == 1:
        yield from map(simulation.play, range(games))
        return
    with ExitStack() as stack:
        try:
            pipes = [stack.enter_context(_worker(simulation, range(first, games, workers))) for first in range(workers)]
        except OSError as error:
            raise MaproomError(f"can't start {workers} workers ({error.strerror}): try fewer") from None
        for number in range(games):
            try:
                answer = pipes[number % workers].recv()
            except EOFError:
                raise MaproomError("a worker was stopped before it had finished") from None
            if isinstance(answer, Exception):
                raise answer
            yield answer


@contextmanager
def _worker(simulation: Simulation, numbers: range) -> Iterator[Connection]:
    reader, writer = multiprocessing.Pipe(duplex=False)
    # Spawned, since a fork would hold the reading end too, and never learn that its parent had been killed.
    process = multiprocessing.get_context("spawn").Process(
        target=_work, args=(simulation, numbers, writer), daemon=True
    )
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so that Ctrl+C reaches only this process
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)
        writer.close()
    try:
        yield reader
    finally:
        process.kill()
        process.join()
        reader.close()


def _work(simulation: Simulation, numbers: range, pipe: Connection) -> None:
    with suppress(BrokenPipeError):
        try:
            for result in map(simulation.play, numbers):
                pipe.send(result)
        except Exception as error:
            pipe.send(error)
