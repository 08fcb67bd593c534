"""Keeps a database and a backup made by this release: run `python -m tests.releases` just before it.

The files of a version that has been released are never made again.
"""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import Site
from tracker import __version__

kept = Path(__file__).resolve().parent / __version__
kept.mkdir(exist_ok=True)
with TemporaryDirectory() as folder:
    site = Site(Path(folder, "data"), {"HOSNOBE_SECRET_KEY": "only-for-tests"})
    site.python("from tests.releases.facts import fill_site; fill_site()")
    (kept / "facts.json").write_text(
        site.python("from tests.releases.facts import print_facts; print_facts()")
    )
    site.run("backup", kept / "backup.zip")
    (kept / "hosnobe.sqlite3.gz").write_bytes(gzip.compress((site.folder / "hosnobe.sqlite3").read_bytes()))
print(f"Made {kept}")
