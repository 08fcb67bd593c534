"""A pytest plugin: sites of their own for tests that run the product in other processes."""

import uuid

import pytest

from tests.servers import Server, Site, database_url


@pytest.fixture
def new_site(tmp_path, settings):
    """Never started before, on the kind of database that the suite runs on."""
    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        yield Site(tmp_path / "data")
        return
    name = f"test_hosnobe_{uuid.uuid4().hex}"
    administer_postgresql(f"CREATE DATABASE {name}")
    yield Site(tmp_path / "data", {"DATABASE_URL": database_url({**database, "NAME": name})})
    administer_postgresql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def shared_site(tmp_path, transactional_db):
    """On the test's own database, so that factories fill it and queries check it."""
    return Site.on_test_database(tmp_path / "data")


@pytest.fixture
def two_servers(tmp_path, transactional_db):
    """As on two machines: they share the database and nothing else."""
    with (
        Server(Site.on_test_database(tmp_path / "one")) as one,
        Server(Site.on_test_database(tmp_path / "other")) as other,
    ):
        yield one, other


def administer_postgresql(*statements):
    import psycopg
    from django.db import connection

    url = database_url({**connection.settings_dict, "NAME": "postgres"})
    with psycopg.connect(url, autocommit=True) as cluster:
        for statement in statements:
            cluster.execute(statement)
