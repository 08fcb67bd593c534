"""The threads that answer requests. Writes go first, so that a deal never queues behind a hall's polls."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from time import monotonic

# Of each kind. Each holds a database connection, and more of them only fight over the interpreter.
THREADS = 4
# Seconds for which a write holds new reads back. A deal needs far less; an import must not stop the site.
HEAD_START = 0.2


class Threads:
    """Python runs one thread at a time, and a write loses its turn at each of its many calls to the database.

    So it is not enough that writes have threads of their own: reads must also wait for them.
    """

    def __init__(self) -> None:
        self._readers, self._writers = ThreadPoolExecutor(THREADS), ThreadPoolExecutor(THREADS)
        self._changed, self._writes, self._reads_wait_until = Condition(), 0, 0.0

    def read(self, job: Callable[[], None]) -> None:
        self._readers.submit(self._give_way_and_run, job)

    def write(self, job: Callable[[], None]) -> None:
        with self._changed:
            self._writes += 1
            self._reads_wait_until = monotonic() + HEAD_START
        self._writers.submit(job).add_done_callback(self._end_write)

    def _give_way_and_run(self, job: Callable[[], None]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._writes, self._reads_wait_until - monotonic())
        job()

    def _end_write(self, job: object) -> None:
        with self._changed:
            self._writes -= 1
            self._changed.notify_all()
