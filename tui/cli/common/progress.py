"""Shows how far a long job has got, on standard error. A job that is soon done shows nothing."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 2  # whole lines suit a service's journal and a screen reader, as a redrawn bar would not


def show_progress(stage: str, items: Sequence[T], /) -> Iterator[T]:
    line_due = time.monotonic() + QUIET_SECONDS
    for done, item in enumerate(items):
        if time.monotonic() >= line_due:
            print(f"{stage}: {done:,} of {len(items):,}", file=sys.stderr, flush=True)
            line_due = time.monotonic() + _SECONDS_BETWEEN_LINES
        yield item
