import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
from django.db import connection

from tests.factories import FIVE
from tests.faults.table_client import new_deal
from tests.servers import Server, Site
from tests.site_fixtures import administer_postgresql

START_SHEET = f"""
from tests.factories import friendly_sheet
print(friendly_sheet(preset="bezirkswertung", players={FIVE}).key)
"""


@contextmanager
def database_out_of_order(site):
    """SQLite is held by another program, and PostgreSQL ends every connection and takes no new one."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(site.folder / "hosnobe.sqlite3")) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield "busy"
        return
    name = site.variables["DATABASE_URL"].rpartition("/")[2]
    administer_postgresql(
        f"ALTER DATABASE {name} ALLOW_CONNECTIONS false",
        f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    yield "unreachable"
    administer_postgresql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@contextmanager
def no_room_on_disk(server):
    """No file of the server may grow."""
    processes = server.processes()
    before = processes[0].rlimit(psutil.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield "unwritable"
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


def check_refusal_and_recovery(server, outage):
    path = f"/api/sheets/{server.site.python(START_SHEET)}/deals/"
    first, second = new_deal(), new_deal()
    assert server.request("PUT", f"{path}1", first).status == 201

    with outage as status:
        answer, health = server.request("PUT", f"{path}2", second), server.get("/healthz")

    assert (answer.status, answer.headers["Retry-After"]) == (503, "5")
    [error] = answer.json()["errors"]
    assert (error["code"], health.status, health.json()["status"]) == ("unavailable", 503, status)
    assert health.json()["message"] in error["message"]
    retried = server.request("PUT", f"{path}2", second)
    assert (retried.status, [deal["id"] for deal in retried.json()["deals"]]) == (
        201,
        [first["id"], second["id"]],
    )
    assert server.get("/healthz").json() == {"status": "ok"}


def test_database_out_of_order_gives_503_until_it_is_back(new_site):
    # The test need not wait for the lock as long as a user would.
    new_site.variables.setdefault("DATABASE_URL", f"sqlite:///{new_site.folder}/hosnobe.sqlite3?timeout=1")
    with Server(new_site) as server:
        check_refusal_and_recovery(server, database_out_of_order(new_site))
        assert "Datenbank" in server.output
        assert "Traceback" not in server.output


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit the files of a running process.")
def test_full_disk_gives_503_until_there_is_room(tmp_path):
    with Server(Site(tmp_path / "data")) as server:
        check_refusal_and_recovery(server, no_room_on_disk(server))
