import pytest

from tests.factories import EXAMPLES
from tests.servers import Site
from tracker import __version__
from tracker.release import release_digest


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


def refusal(site, *arguments):
    result = site.attempt(*arguments)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def test_help_version_and_score_make_no_folder(site):
    assert "restore" in site.run("--help")
    assert "--lan" in site.run("serve", "--help")
    assert site.run("--version") == f"hosnobe {__version__}\n"
    assert "Anna" in site.run("score", EXAMPLES / "hosn-obe.csv", "--rules", "hosn-obe")
    assert "65535" in refusal(site, "serve", "--port", "70000")
    assert not site.folder.exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "liga"),
        ("HOSNOBE_LANGUAGE", "deutsch"),
        ("HOSNOBE_PUBLIC_URL", "liga.example.org"),
        ("HOSNOBE_TIME_ZONE", "Wien"),
    ],
)
def test_faulty_setting_is_named(site, name, value):
    site.variables[name] = value
    assert f"{name} must" in refusal(site, "verify")


def test_unreachable_database_gets_a_message(site, tmp_path):
    # An empty folder in place of the one with PostgreSQL's socket.
    site.variables["DATABASE_URL"] = f"postgres:///liga?host={tmp_path}"
    assert "Die Datenbank ist nicht erreichbar." in refusal(site, "verify")


def test_file_in_place_of_the_data_folder_gets_a_message(site):
    site.folder.touch()
    assert str(site.folder) in refusal(site, "verify")


def test_damaged_database_says_how_to_restore(site):
    site.folder.mkdir()
    (site.folder / "hosnobe.sqlite3").write_bytes(b"Hosn obe" * 1000)
    assert str(site.folder / "backups") in refusal(site, "verify")


def test_data_of_a_newer_release_is_left_alone(new_site):
    new_site.python(
        "from django.db import connection; from django.db.migrations.recorder import MigrationRecorder\n"
        "MigrationRecorder(connection).record_applied('league', '9999_later')"
    )
    assert "neueren Version" in refusal(new_site, "verify")


def test_release_digest_follows_content_and_names_but_not_the_place(tmp_path):
    def digest(folder, name, text):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
        return release_digest([tmp_path / folder])

    first = digest("a", "site.css", "b {}")
    others = [
        digest("b", "site.css", "b {}"),
        digest("c", "site.css", "i {}"),
        digest("d", "print.css", "b {}"),
    ]
    assert [other == first for other in others] == [True, False, False]
