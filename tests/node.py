"""Runs the site's JavaScript under Node.js, for the modules that need no page."""

import json
import shutil
import subprocess

import pytest

from tests.servers import PATIENCE, ROOT

STATIC = ROOT / "league" / "static" / "league"
CALL = """
import {{ json }} from "node:stream/consumers";
const module = await import({url});
console.log(JSON.stringify(await ({function})(module, await json(process.stdin))));
"""


def node_path():
    return shutil.which("node") or pytest.skip(
        "No Node.js found. Install it (Debian: apt-get install nodejs)."
    )


def in_node(module, function, data=None):
    """What the JavaScript `function(module, data)` returns. `module` is a path, absolute or below STATIC."""
    script = CALL.format(url=json.dumps((STATIC / module).as_uri()), function=function)
    result = subprocess.run(
        [node_path(), "--input-type=module", "--eval", script],
        input=json.dumps(data),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
