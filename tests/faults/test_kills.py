import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

from django.db import connection

from tests.factories import FIVE, friendly_sheet
from tests.faults.forked_server import ForkedServer
from tests.faults.table_client import deal_path, new_deal, stored_ids
from tests.servers import PATIENCE

KILLS = 50
TABLES = 4
MOST_DEALS = 360
DEALS_A_LIFE = 6


class Table:
    """Saves deal after deal. One that got no answer it sends again, and one that got an answer never."""

    def __init__(self):
        self.sheet = friendly_sheet(preset="bezirkswertung", players=FIVE, deals=MOST_DEALS)
        self.acknowledged, self.waiting = [], new_deal()

    def save(self, server):
        answer = server.request("PUT", deal_path(self.sheet, len(self.acknowledged) + 1), self.waiting)
        assert answer.status in (200, 201), answer.text
        self.acknowledged.append(self.waiting["id"])
        self.waiting = new_deal()

    def play_until_killed(self, server, saved):
        """Whether the kill cut off a request."""
        try:
            for _ in range(DEALS_A_LIFE):
                self.save(server)
                saved.set()
        except ConnectionRefusedError:
            return False
        except (ConnectionError, HTTPException):
            return True
        return False


def test_acknowledged_deals_survive_fifty_kills_in_the_middle_of_writing(shared_site):
    tables, random, kills = [Table() for _ in range(TABLES)], Random(31), 0
    # An open connection would spare SQLite the recovery that a real restart goes through.
    connection.close()

    with ForkedServer(shared_site, "--workers", 2) as server, ThreadPoolExecutor(TABLES) as pool:
        while kills < KILLS:
            saved = threading.Event()
            games = [pool.submit(table.play_until_killed, server, saved) for table in tables]
            assert saved.wait(PATIENCE)
            # Spreads the kills over every step of a save.
            time.sleep(random.uniform(0, 0.03))
            server.kill()
            kills += any([game.result() for game in games])  # noqa: C419 (every table is waited for)
            server.start()
        for table in tables:
            table.save(server)

    assert [stored_ids(table.sheet) for table in tables] == [table.acknowledged for table in tables]
    assert "Alle Summen stimmen" in shared_site.run("verify")
