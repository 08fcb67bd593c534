"""A server that restarts in a moment, for a test that kills it many times."""

import subprocess
import sys

import psutil

from tests.servers import ROOT, Server, has_ended, wait_for

# Loads the program and opens no database. For each line that it reads, it forks a server and prints its id.
LOADER = """
import os, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
log = sys.argv.pop(1)
import django
django.setup()
import tracker.management.commands.serve, tracker.urls
from tracker.cli import main

for _ in sys.stdin:
    with open(log, "wb") as output:
        if not (server := os.fork()):
            os.dup2(output.fileno(), 1)
            os.dup2(output.fileno(), 2)
            sys.exit(main())
    print(server, flush=True)
    os.waitpid(server, 0)
"""


class ForkedServer(Server):
    """Spares each start the imports. Opening and recovering the database still happen every time."""

    def __enter__(self):
        options = self.site.process_options | {"cwd": ROOT, "stdin": subprocess.PIPE}
        command = [sys.executable, "-c", LOADER, self.log, *self.command[len(self.site.program) :]]
        self.loader = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        return super().__enter__()

    def __exit__(self, *problem):
        self.kill()
        self.loader.communicate()

    def launch(self):
        print(file=self.loader.stdin, flush=True)
        return _Fork(int(self.loader.stdout.readline()))


class _Fork(psutil.Process):
    """As much of `Popen` as a server uses."""

    def poll(self):
        return "ended" if has_ended(self) else None

    def wait(self):
        wait_for(self.poll)
