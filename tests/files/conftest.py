import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def in_english(fresh_process_state):
    with translation.override("en"):
        yield
