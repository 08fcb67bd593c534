import functools

import pytest

from tests.phones.phone import Phone, phones_process


@pytest.fixture(scope="module")
def node():
    with phones_process() as process:
        yield process


@pytest.fixture
def phone_for(node, db):
    """Opens a sheet on a phone of its own."""
    return functools.partial(Phone, node)
