import io
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection

from league.basics.refusals import Refused
from league.basics.uploads import keep_upload
from league.models import Revision
from tests.factories import FIVE, SeasonFactory, UserFactory, friendly_sheet, play, season_sheet
from tests.faults.table_client import recount_differences
from tests.releases.facts import fill_site
from tests.servers import Site
from tracker.backups.archive import DATABASE, MANIFEST, save_backup
from tracker.backups.restoring import restore_backup
from tracker.backups.tables import site_models
from tracker.models import SecretKey

pytestmark = pytest.mark.django_db(transaction=True)
DEAL = "28*, 20, 21, 24, 25"


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in site_models(apps)
    }


def but_the_history(rows):
    return rows | {"league.Revision": rows["league.Revision"][0]["number"]}


@pytest.fixture
def backup(tmp_path):
    season_sheet(SeasonFactory(), DEAL)
    save_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewrite(backup, *, sql="", **manifest):
    with ZipFile(backup) as archive:
        database = archive.extract(DATABASE, backup.parent)
        manifest = json.loads(archive.read(MANIFEST)) | manifest
    with closing(sqlite3.connect(database)) as copy:
        copy.executescript(sql)
    with ZipFile(backup, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        archive.write(database, DATABASE)


def flip_a_byte(backup):
    data = bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 1
    backup.write_bytes(data)


def test_restore_into_an_empty_site_brings_back_every_row(tmp_path):
    fill_site()
    before = every_row()
    save_backup(tmp_path / "backup.zip")
    call_command("flush", interactive=False)

    assert restore_backup(tmp_path / "backup.zip") is None

    assert but_the_history(every_row()) == but_the_history(before)
    assert Revision.objects.get().history != before["league.Revision"][0]["history"]
    assert friendly_sheet().pk > max(sheet["id"] for sheet in before["league.Sheet"])


def test_backup_moves_to_a_new_sqlite_site_and_back(tmp_path):
    fill_site()
    before, laptop = every_row(), Site(tmp_path / "laptop")
    save_backup(tmp_path / "there.zip")

    laptop.run("restore", tmp_path / "there.zip")
    laptop.run("backup", tmp_path / "back.zip")
    restore_backup(tmp_path / "back.zip", force=True)

    assert but_the_history(every_row()) == but_the_history(before)


def test_restore_over_a_site_needs_force_and_keeps_what_it_replaced(backup):
    earlier = every_row()
    friendly_sheet()
    later = every_row()

    with pytest.raises(Refused, match="--force"):
        restore_backup(backup)
    assert every_row() == later

    replaced = restore_backup(backup, force=True)
    assert but_the_history(every_row()) == but_the_history(earlier)
    restore_backup(replaced, force=True)
    assert but_the_history(every_row()) == but_the_history(later)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda backup: backup.write_bytes(b""), "beschädigt"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-100]), "beschädigt"),
        (flip_a_byte, "beschädigt"),
        (lambda backup: rewrite(backup, format="one"), "beschädigt"),
        (lambda backup: rewrite(backup, sql="DROP TABLE league_objection"), "beschädigt"),
        (lambda backup: rewrite(backup, sql="DELETE FROM league_player"), "beschädigt"),
        (lambda backup: rewrite(backup, format=2), "neueren Version"),
        (lambda backup: rewrite(backup, version="999.0"), "neueren Version"),
        (
            lambda backup: rewrite(
                backup, sql="INSERT INTO django_migrations VALUES (999, 'league', '9999_later', '2099-01-01')"
            ),
            "neueren Version",
        ),
    ],
)
def test_damaged_or_newer_backup_is_refused_before_anything_is_touched(backup, settings, spoil, words):
    spoil(backup)
    before = every_row()

    with pytest.raises(Refused, match=words):
        restore_backup(backup, force=True)

    assert (every_row(), [path.name for path in settings.DATA_DIR.iterdir()]) == (before, [".scratch.lock"])


def test_restore_that_fails_midway_changes_nothing(backup, shared_site):
    # Valid in the backup's own schema, and refused by the site's.
    twice = "CREATE TABLE twice AS SELECT * FROM league_stint UNION ALL SELECT * FROM league_stint"
    rewrite(backup, sql=f"{twice}; DROP TABLE league_stint; ALTER TABLE twice RENAME TO league_stint")
    before = every_row()

    result = shared_site.attempt("restore", "--force", backup)

    assert (result.returncode, "league_stint" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
    assert every_row() == before


def test_backup_during_writes_is_consistent(tmp_path):
    sheet, done = friendly_sheet(preset="bezirkswertung", players=FIVE, deals=360), threading.Event()

    def keep_playing():
        while not done.is_set() and not sheet.finished:
            play(sheet, DEAL)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(keep_playing)
        try:
            for turn in range(3):
                save_backup(tmp_path / f"{turn}.zip")
        finally:
            done.set()
        playing.result()

    for turn in range(3):
        restore_backup(tmp_path / f"{turn}.zip", force=True)
        assert recount_differences() == []


@pytest.mark.parametrize("app", ["axes", "auth"])
def test_backup_with_a_librarys_unknown_migration_is_restored(backup, app):
    before = every_row()
    rewrite(backup, sql=f"INSERT INTO django_migrations VALUES (999, '{app}', '9999_later', '2099-01-01')")

    restore_backup(backup, force=True)

    assert but_the_history(every_row()) == but_the_history(before)


def test_backup_never_overwrites_another_kind_of_file(tmp_path):
    (tmp_path / "liste.csv").write_text("Anna;Bert")
    with pytest.raises(Refused, match="keine Sicherung"):
        save_backup(tmp_path / "liste.csv")
    assert (tmp_path / "liste.csv").read_text() == "Anna;Bert"


def test_admins_download_holds_the_site_but_no_session_upload_or_secret_key(client):
    client.force_login(UserFactory(admin=True, username="wirtin-resi"))
    SecretKey.objects.create(value="signs-every-cookie")
    upload = keep_upload([("spieler.csv", b"Franz Huber")], "owner")

    download = b"".join(client.get("/accounts/backups/now/").streaming_content)

    database = ZipFile(io.BytesIO(download)).read(DATABASE)
    wanted = ["wirtin-resi", "signs-every-cookie", Session.objects.get().session_key, upload]
    assert [text.encode() in database for text in wanted] == [True, False, False, False]
