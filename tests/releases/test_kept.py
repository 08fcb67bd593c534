"""What any release has stored opens whole with today's code."""

import gzip
import json
from pathlib import Path

import pytest

from tests.servers import Site
from tracker import __version__

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def as_far_as(then, now):
    """`now` without the keys that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def check_whole(site, release):
    then = json.loads((release / "facts.json").read_text())
    for state in then["sheets"].values():
        # Renewed by a restore.
        state.pop("history")
    now = json.loads(site.python("from tests.releases.facts import print_facts; print_facts()"))
    assert as_far_as(then, now) == then
    site.run("verify")


def test_this_release_has_kept_its_files():
    assert __version__ in [release.name for release in RELEASES], "Run `python -m tests.releases`."


@each_release
def test_kept_database_opens_whole(release, tmp_path):
    site = Site(tmp_path / "data")
    site.folder.mkdir()
    (site.folder / "hosnobe.sqlite3").write_bytes(
        gzip.decompress((release / "hosnobe.sqlite3.gz").read_bytes())
    )
    check_whole(site, release)


@each_release
def test_kept_backup_restores_whole(release, new_site):
    new_site.run("restore", release / "backup.zip")
    check_whole(new_site, release)
