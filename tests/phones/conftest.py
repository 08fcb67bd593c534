import functools
import subprocess
from pathlib import Path

import pytest

from tests.node import node_path
from tests.phones.phone import Phone


@pytest.fixture(scope="module")
def node():
    command = [node_path(), Path(__file__).with_name("phones.js")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        yield process


@pytest.fixture
def phone_for(node, db):
    """Opens a sheet on a phone of its own."""
    return functools.partial(Phone, node)
