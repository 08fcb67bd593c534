"""A phone that runs the table's own queue under Node.js. Its requests go to Django's test client."""

import json
import subprocess
from copy import copy
from itertools import count
from pathlib import Path

from django.test import Client

from league.queries.sheets.record import current_record
from league.rules.sheet import Entry
from tests.factories import entry
from tests.node import node_path

MOST_REQUESTS = 10
_numbers = count()
POINTS = {"preset": "bezirkswertung", "min_players": 3}


def phones_process():
    command = [node_path(), Path(__file__).with_name("phones.js")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def pays(*seats, among=3):
    return Entry((None,) * among, None, seats)


def as_entry(deal):
    return entry(deal) if isinstance(deal, str) else deal


def stored(sheet):
    return [deal.entry for deal in current_record(sheet).deals]


def spans(sheet):
    return [(stint.first_deal, stint.last_deal) for stint in current_record(sheet).stints]


class Phone:
    """Nothing is sent before `sync`, so until then it is a phone without signal."""

    def __init__(self, node, sheet, storage=None):
        self.node, self.number, self.client = node, next(_numbers), Client()
        self.api, self.loses_answers = f"/api/sheets/{sheet.key}", False
        self.do("open", {"state": self.client.get(self.api).json(), "api": self.api, "stored": storage or {}})

    def do(self, command, *given):
        """One of phones.js, or a method of the scorekeeper."""
        self._tell({"phone": self.number, "command": command, "given": given})
        while "request" in (heard := json.loads(self.node.stdout.readline())):
            self._tell(self._answer(**heard["request"]))
        self.question, self.book, self.table = heard["question"], heard["book"], heard["table"]
        self.mending = heard["mending"]
        self.draft, self.can_undo, self.reachable = heard["draft"], heard["canUndo"], heard["reachable"]
        return self

    def _tell(self, message):
        print(json.dumps(message), file=self.node.stdin, flush=True)

    def _answer(self, url, method, body, headers):
        response = self.client.generic(method, url, body, "application/json", headers=headers)
        if self.loses_answers:
            return None
        return {"status": response.status_code, "headers": dict(response.headers), "body": response.text}

    def enter(self, deal):
        return self.do("enter", as_entry(deal)._asdict())

    def play(self, *deals):
        for deal in deals:
            self.enter(deal).do("save")
            assert self.question or not self.draft, f"The phone refuses {deal}"
        return self

    def mend(self, number, deal, how="mend"):
        """Taps the deal in the list, and then what is right."""
        self.do(how, self.table["deals"][number - 1]["id"]).do("retap", as_entry(deal)._asdict()).do("save")
        assert not self.mending, f"The phone refuses {deal}"
        return self

    def insert(self, number, deal):
        return self.mend(number, deal, "insertBefore")

    def next_game(self):
        """The same phone at the table's next game. Each of the two sends only when it is told to."""
        following = copy(self)
        following.number = next(_numbers)
        return following.do("nextGame", self.number)

    def reload(self):
        return self.do("open")

    def sync(self):
        for _ in range(MOST_REQUESTS):
            self.do("sync")
            if self.question or not self.waiting or not self.reachable or self.book.get("start"):
                return self
        raise AssertionError(f"The phone sends without end: {self.book['queue']}")

    def sync_losing_the_answer(self):
        self.loses_answers = True
        self.sync()
        self.loses_answers = False
        return self

    def answer(self, *pairs):
        """Each is the kind of question that must be open and its answer, as in `differ: mine`."""
        for pair in pairs:
            kind, choice = pair.split(": ")
            assert (self.question and self.question["kind"]) == kind
            assert choice in self.question["answers"]
            self.do("answer", choice)
        return self

    def settle(self, *pairs):
        """Syncs, meets just these questions, and then has sent everything."""
        self.sync().answer(*pairs)
        if pairs and not self.question:
            self.sync()
        assert (self.question and self.question["kind"], self.waiting) == (None, 0)
        return self

    @property
    def waiting(self):
        return len(self.book["queue"])
