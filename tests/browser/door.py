from contextlib import closing
from threading import Condition

from tests.servers import PATIENCE


class Door:
    """Lets requests into the live server only while a test runs.

    A closed page's last request may still be on its way. It would meet the emptying of the database, which on
    PostgreSQL is a deadlock, or write into the next test.
    """

    def __init__(self, application):
        self.application, self.changed = application, Condition()
        self.is_open, self.inside = False, 0

    def __enter__(self):
        self.is_open = True
        return self

    def __exit__(self, *problem):
        with self.changed:
            self.is_open = False
            assert self.changed.wait_for(lambda: not self.inside, PATIENCE), "A request never ended."

    def __call__(self, environ, start_response):
        with self.changed:
            is_let_in = self.is_open
            self.inside += is_let_in
        if not is_let_in:
            start_response("503 Between tests", [])
            return
        try:
            with closing(self.application(environ, start_response)) as response:
                yield from response
        finally:
            with self.changed:
                self.inside -= 1
                self.changed.notify_all()
