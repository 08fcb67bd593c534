import json
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.factories import SeasonFactory, UserFactory, season_sheet
from tests.servers import Server, wait_for
from tracker.backups.archive import MANIFEST
from tracker.backups.automatic import (
    Backup,
    Occasion,
    back_up,
    back_up_if_due,
    backup_folder,
    kept_backups,
    worth_keeping,
)

NOON = datetime(2026, 12, 20, 12, tzinfo=UTC)


def occasions():
    return [backup.occasion for backup in kept_backups()]


def lay_down(backup):
    backup_folder().mkdir(exist_ok=True)
    ZipFile(backup.path, "w").close()


def test_thinning_keeps_the_newest_then_days_then_months():
    rounds = [Backup(NOON - timedelta(minutes=minutes), Occasion.ROUND) for minutes in range(20)]
    days = [Backup(NOON - timedelta(days=age), Occasion.DAILY) for age in range(1, 800)]
    upgrade = Backup(NOON - timedelta(days=900), Occasion.MIGRATION)
    month_ends = [backup for backup in days if (backup.made_at + timedelta(days=1)).day == 1]

    assert worth_keeping([*rounds, *days, upgrade]) == {*rounds[:10], *days[:13], *month_ends[:11], upgrade}


def test_new_backup_thins_out_old_ones_and_leaves_other_files(transactional_db):
    old = [Backup(NOON.replace(year=2020) - timedelta(seconds=age), Occasion.ROUND) for age in range(12)]
    for backup in old:
        lay_down(backup)
    own = backup_folder() / "hosnobe-2019-05-01-1200.zip"
    own.touch()

    new = back_up(Occasion.ROUND)

    assert set(backup_folder().iterdir()) == {new, own, *(backup.path for backup in old[:9])}


def test_daily_backup_is_made_once_a_day_and_not_of_an_empty_site(transactional_db):
    back_up_if_due()
    assert occasions() == []

    SeasonFactory()
    lay_down(Backup(timezone.now() - timedelta(hours=25), Occasion.ROUND))
    back_up_if_due()
    back_up_if_due()
    assert occasions() == [Occasion.DAILY, Occasion.ROUND]


def test_serving_backs_up_daily_and_when_a_round_is_closed(shared_site, settings):
    sheet, admin = season_sheet(SeasonFactory(), "28*, 20, 21, 24, 25"), Client()
    admin.force_login(UserFactory(admin=True))
    token = "x" * 32
    cookies = f"sessionid={admin.cookies[settings.SESSION_COOKIE_NAME].value}; csrftoken={token}"
    close = reverse("close_round", args=[sheet.match_day.pk, sheet.table.round_id])
    settings.DATA_DIR = shared_site.folder

    with Server(shared_site) as server:
        wait_for(lambda: occasions() == [Occasion.DAILY])
        form = {"Content_Type": "application/x-www-form-urlencoded", "Cookie": cookies, "X_CSRFToken": token}
        assert server.request("POST", close, b"anyway=on", **form).status == 302
        wait_for(lambda: occasions() == [Occasion.ROUND, Occasion.DAILY])


def test_migrating_backs_up_the_old_schema_which_then_restores(new_site, settings):
    settings.DATA_DIR = new_site.folder
    new_site.run("demo", "--players", 5)
    assert occasions() == []
    new_site.run("migrate", "admin", "0001")

    new_site.run("verify")

    assert occasions() == [Occasion.MIGRATION] * 2
    with ZipFile(kept_backups()[0].path) as archive:
        assert json.loads(archive.read(MANIFEST))["version"] is None
    new_site.run("restore", "--force", kept_backups()[0].path)
    assert "nachgezählt: 3." in new_site.run("verify")


def test_admin_lists_and_downloads_automatic_backups(client, transactional_db):
    client.force_login(UserFactory(admin=True))
    backup = back_up(Occasion.ROUND)
    address = reverse("download_kept_backup", args=[backup.name])

    assert address in client.get(reverse("backups")).text
    assert b"".join(client.get(address).streaming_content) == backup.read_bytes()
    assert client.get(reverse("download_kept_backup", args=["hosnobe.sqlite3"])).status_code == 404
    client.force_login(UserFactory())
    assert {client.get(path).status_code for path in (address, reverse("download_backup"))} == {403}
