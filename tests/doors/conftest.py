import pytest

from tests.doors.world import undone


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """Data that lasts for a module's tests. Each of them still rolls back its own writes."""
    with django_db_blocker.unblock(), undone():
        yield
