"""A full hall for one minute. Everyone keeps to their own timetable, however slowly the server answers."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from random import Random

from tests.benchmarks.clients import STANDINGS, Phone, inside

TABLES, SAVE_EVERY = 50, 10
PHONES, POLL_EVERY = 500, 5
SECONDS = 60
DEALS_BEFORE = 24


@dataclass
class Waits:
    seconds: list[float] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)


def run_hall(server):
    """Returns the waits of saves and of polls. Half the phones follow the standings, half their own table."""
    tables, random = inside(server.site, "open_tables", TABLES), Random(31)
    earlier = Phone(server)
    for table in tables * DEALS_BEFORE:
        earlier.save(table)
    saves, polls = Waits(), Waits()
    jobs = [(partial(Phone(server).save, table), SAVE_EVERY, saves) for table in tables]
    for number in range(PHONES):
        path = STANDINGS if number % 2 else f"/api/watch/{tables[number // 2 % TABLES]['watch_key']}"
        jobs.append((partial(Phone(server).poll, path), POLL_EVERY, polls))

    start = time.perf_counter() + 1
    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [
            pool.submit(repeat, job, start + random.uniform(0, every), every, waits)
            for job, every, waits in jobs
        ]
    for job in running:
        job.result()
    return saves, polls


def repeat(job, first, every, waits):
    for turn in range(SECONDS // every):
        due = first + turn * every
        time.sleep(max(0, due - time.perf_counter()))
        try:
            job()
        except (AssertionError, HTTPException, OSError) as error:
            waits.errors.append(error)
        waits.seconds.append(time.perf_counter() - due)
