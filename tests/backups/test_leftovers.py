"""A backup that fails is shown, and one that is killed leaves nothing for good."""

import pytest
from django.urls import reverse

from tests.factories import MatchDayFactory, UserFactory
from tests.servers import Site
from tracker.backups import automatic
from tracker.backups.scratch import remove_leftovers, scratch_folder

KILLED = """
import os
from pathlib import Path
from tracker.backups import archive
archive.ZipFile = lambda *arguments: os._exit(0)
archive.save_backup(Path({!r}))
"""


def test_failed_backup_is_shown_until_the_next_one_succeeds(client, transactional_db, monkeypatch):
    client.force_login(UserFactory(admin=True))
    pages = reverse("organise"), reverse("desk", args=[MatchDayFactory().pk]), reverse("backups")
    automatic.back_up_if_due()

    def disk_is_full(path):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(automatic, "save_backup", disk_is_full)
        with pytest.raises(OSError, match="No space"):
            automatic.back_up(automatic.Occasion.ROUND)
    assert ['id="backup-failed"' in client.get(page).text for page in pages] == [True] * 3

    automatic.back_up_if_due()
    assert 'id="backup-failed"' not in client.get(pages[0]).text


@pytest.mark.process
def test_next_backup_removes_what_a_killed_one_left(tmp_path):
    site = Site(tmp_path / "data")

    def leftovers():
        return [*tmp_path.glob("*.part"), *site.folder.glob(".scratch-*/site.sqlite3")]

    site.run("backup", tmp_path / "first.zip")
    site.python(KILLED.format(str(tmp_path / "killed.zip")))
    assert len(leftovers()) == 2

    site.run("backup", tmp_path / "next.zip")
    assert leftovers() == []


def test_folder_in_use_is_left_alone():
    with scratch_folder() as folder:
        remove_leftovers()
        assert folder.exists()
    assert not folder.exists()
