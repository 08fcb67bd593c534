"""`make bench`: the server, then the table's page on a slow phone."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import server

with TemporaryDirectory(prefix="hosnobe-bench-") as folder:
    server.main(Path(folder))
sys.exit(subprocess.run([sys.executable, "-m", "tests.benchmarks.phone"]).returncode)
