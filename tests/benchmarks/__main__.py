"""`make bench`: the server, two long pages, the draw, and the table's page on a slow phone."""

import subprocess
import sys

for name in sys.argv[1:] or ("server", "long_pages", "draw", "phone"):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
    print(flush=True)
