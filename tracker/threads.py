"""The threads that answer requests, in lanes. No reader can keep a table waiting."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from functools import partial
from threading import Condition


class Lane(IntEnum):
    """The most urgent first."""

    WRITES = 0
    TABLES = 1
    ORGANISERS = 2
    PAGES = 3
    DOWNLOADS = 4


# Each holds a database connection, and more of them only fight over the interpreter.
THREADS = {Lane.WRITES: 4, Lane.TABLES: 2, Lane.ORGANISERS: 2, Lane.PAGES: 2, Lane.DOWNLOADS: 1}
# Whoever would wait behind so many is told to come back.
LONGEST_QUEUE = {Lane.PAGES: 2000, Lane.DOWNLOADS: 16}
TURNED_AWAY = "tracker.turned_away"
# Seconds for which a job gives way at one time. A deal needs far less; an import must not stop the site.
PATIENCE = 0.05

_READS = {
    Lane.TABLES: re.compile(r"/(api/(sheets|watch)|t|w|static)/|/healthz"),
    Lane.ORGANISERS: re.compile(r"/organise/"),
    Lane.DOWNLOADS: re.compile(r"/seasons/[^/]+/deals\.\w+$"),
}


def lane_of(method: str, path: str) -> Lane:
    if method not in ("GET", "HEAD"):
        return Lane.WRITES
    return next((lane for lane, paths in _READS.items() if paths.match(path)), Lane.PAGES)


class Threads:
    """Python runs one thread at a time, and a write loses its turn at each of its many calls to the database.

    So it is not enough that writes have threads of their own: the other lanes must also wait for them.
    """

    def __init__(self) -> None:
        self._pools = {lane: ThreadPoolExecutor(count) for lane, count in THREADS.items()}
        self._changed, self._jobs = Condition(), [0] * len(Lane)

    def is_full(self, lane: Lane) -> bool:
        return lane in LONGEST_QUEUE and self._jobs[lane] >= LONGEST_QUEUE[lane]

    def has_queue(self, lane: Lane) -> bool:
        return self._jobs[lane] > THREADS[lane]

    def start(self, lane: Lane, job: Callable[[], None]) -> Future[None]:
        def give_way_and_run() -> None:
            self.give_way(lane)
            job()

        with self._changed:
            self._jobs[lane] += 1
        started = self._pools[lane].submit(give_way_and_run)
        started.add_done_callback(partial(self._end, lane))
        return started

    def give_way(self, lane: Lane) -> None:
        """Downloads to everything, the rest to writes. In a crowded lane the delays would add up."""
        with self._changed:
            if lane is Lane.DOWNLOADS:
                self._changed.wait_for(lambda: not any(self._jobs[:lane]), PATIENCE)
            elif lane is not Lane.WRITES:
                self._changed.wait_for(
                    lambda: not self._jobs[Lane.WRITES] or self._is_crowded(lane), PATIENCE
                )

    def _is_crowded(self, lane: Lane) -> bool:
        return self._jobs[lane] > 10 * THREADS[lane]

    def _end(self, lane: Lane, job: object) -> None:
        with self._changed:
            self._jobs[lane] -= 1
            self._changed.notify_all()
