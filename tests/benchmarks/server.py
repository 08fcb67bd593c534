"""Measures the real server over loopback. docs/performance.md has the method and the figures."""

import os
import platform
import shutil
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.clients import STANDINGS, Phone, inside
from tests.benchmarks.hall import run_hall
from tests.servers import ROOT, Server, Site, wait_for

SIZES = {"base": (300, 1), "crowded": (3000, 1), "old": (300, 11)}
FILLED = ROOT / "build" / "bench"
ROUNDS, DEALS_FILE_AT = 9, 15
# What is loaded after which deal.
LOADS = {number: [("first", STANDINGS)] for number in (30, 60, 90)} | {
    DEALS_FILE_AT: [("deals", f"{STANDINGS}deals.csv")],
    45: [("csv", f"{STANDINGS}standings.csv"), ("xlsx", f"{STANDINGS}standings.xlsx")],
}
# Two medians of the same work differ by about this much.
NO_SLOWER = 1.1
WORK = {
    "unchanged": "Standings page, unchanged",
    "first": "Standings page, first load after a deal",
    "save": "Saving a deal, median of deals 1 to 90",
    "last": "Saving the 90th deal",
    "csv": "Export of the standings, CSV",
    "xlsx": "Export of the standings, XLSX",
    "deals": "Export of every deal, CSV",
    "import": "Import of every sheet",
}


def report(work, figure, value=None, most=None, unit=""):
    verdict = "" if most is None else f"at most {most}{unit}: {'met' if value <= most else 'MISSED'}"
    print(f"  {work:<42}{figure:>28}   {verdict}".rstrip(), flush=True)


def fill_site(size):
    players, seasons = SIZES[size]
    if not (FILLED / size / "filled").exists():
        print(f"Filling {FILLED / size}, which takes minutes and is kept for the next run.", flush=True)
        shutil.rmtree(FILLED / size, ignore_errors=True)
        Site(FILLED / size).run("demo", "--players", players, "--seasons", seasons)
        (FILLED / size / "filled").touch()


def start_site(stack, folder, size):
    server = stack.enter_context(Server(Site(shutil.copytree(FILLED / size, folder / size))))
    # The daily backup would run beside the first measurements.
    wait_for(lambda: list(server.site.folder.glob("backups/*-daily.zip")))
    return server


def play_one_sheet(phones, tables, times):
    """At every site. They take turns at each step, so that a change in the machine's speed meets them all."""
    for number in range(1, 91):
        for size, phone in phones.items():
            times[size]["save"].append(phone.save(tables[size]))
        for work, path in LOADS.get(number, ()):
            for size, phone in phones.items():
                times[size][work].append(phone.load(path))
        if number == DEALS_FILE_AT:
            # The server may have closed a connection that was idle for so long.
            for phone in phones.values():
                phone.connection.close()
    for size in phones:
        times[size]["last"].append(times[size]["save"][-1])
    for _ in range(10):
        for size, phone in phones.items():
            times[size]["unchanged"] += [phone.load(STANDINGS) for _ in range(20)]


def measure(servers, empties):
    tables = {size: inside(server.site, "open_tables", ROUNDS) for size, server in servers.items()}
    times, yardsticks = {size: defaultdict(list) for size in servers}, [[] for _ in empties]
    for turn in range(ROUNDS):
        phones = {size: Phone(server) for size, server in servers.items()}
        play_one_sheet(phones, {size: tables[size][turn] for size in servers}, times)
        for phone, found in zip(map(Phone, empties), yardsticks, strict=True):
            found += [phone.load("/") for _ in range(600)]
    medians = {size: {work: median(found) for work, found in times[size].items()} for size in times}
    return list(map(median, yardsticks)), medians


def report_speed(empty, bare, medians):
    def compare(size, against, limits):
        for work, most in limits.items():
            ratio = medians[size][work] / (against or medians["base"][work])
            report(WORK[work], f"{1000 * medians[size][work]:.2f} ms = {ratio:.2f} ×", ratio, most, " ×")

    print("300 players with 90 games each, against the empty view")
    report("Empty Django view", f"{1000 * empty:.2f} ms")
    targets = {"unchanged": 4, "first": 75, "save": 30, "last": 30}
    compare("base", empty, dict.fromkeys(WORK) | targets)
    print("The same against granian alone, which leaves the gateway's cost out of the yardstick")
    report("Empty Django view", f"{1000 * bare:.2f} ms")
    compare("base", bare, dict.fromkeys(targets))
    print("Ten times the players, against 300")
    compare("crowded", None, dict.fromkeys(WORK, 12) | {"save": NO_SLOWER, "last": NO_SLOWER})
    print("Ten past seasons beside it, against none")
    compare("old", None, {work: NO_SLOWER for work in WORK if work != "import"})


def report_size(server):
    print("Size")
    [table] = inside(server.site, "open_tables", 1)
    counts = inside(server.site, "count_queries", table)
    report(
        "Queries to save a deal, fewest and most",
        f"{min(counts)} and {max(counts)}",
        max(counts) - min(counts),
        0,
        " apart",
    )
    kilobytes = Phone(server).transferred(STANDINGS) / 1000
    report("Standings with styles and scripts", f"{kilobytes:.1f} KB", kilobytes, 60, " KB")


def report_hall(server):
    print("A hall: 50 tables save every 10 s, 500 phones poll every 5 s")
    saves, polls = run_hall(server)
    errors = saves.errors + polls.errors
    report("Errors", f"{len(errors)} in {len(saves.seconds + polls.seconds)} requests", len(errors), 0)
    for name, waits, most in (("Saves", saves, 250), ("Polls", polls, None)):
        slow = 1000 * quantiles(waits.seconds, n=100)[-1]
        report(
            f"{name}: median, 99th percentile",
            f"{1000 * median(waits.seconds):.0f} ms, {slow:.0f} ms",
            slow,
            most,
            " ms",
        )


def report_memory(servers):
    print("Memory of the largest process, after all this")
    for size, name in (("base", "300 players"), ("crowded", "3,000 players"), ("old", "Eleven seasons")):
        megabytes = max(process.memory_info().rss for process in servers[size].processes()) / 1e6
        report(name, f"{megabytes:.0f} MB", megabytes, 150, " MB")


def report_backup(site, folder):
    print("Eleven seasons, as whole commands")
    file = folder / "backup.zip"
    for command, place in (("backup", site), ("restore", Site(folder / "restored"))):
        start = time.perf_counter()
        place.run(command, file)
        report(command, f"{time.perf_counter() - start:.1f} s, {file.stat().st_size / 1e6:.1f} MB")


def main(folder):
    print(
        f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, SQLite, one worker"
    )
    FILLED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(fill_site, SIZES))
    program = (sys.executable, Path(__file__).with_name("empty_site.py"))
    with ExitStack() as stack:
        empties = [
            stack.enter_context(
                Server(Site(folder / "empty", {"PYTHONPATH": str(ROOT), "BARE": bare}, program))
            )
            for bare in ("", "yes")
        ]
        servers = {size: start_site(stack, folder, size) for size in SIZES}
        yardsticks, medians = measure(servers, empties)
        for size in ("base", "crowded"):
            medians[size]["import"] = inside(Site(folder / "import"), "time_import", SIZES[size][0])
        report_speed(*yardsticks, medians)
        report_size(servers["base"])
        report_hall(servers["base"])
        report_memory(servers)
        report_backup(servers["old"].site, folder)


if __name__ == "__main__":
    with TemporaryDirectory(prefix="hosnobe-bench-") as scratch:
        main(Path(scratch))
