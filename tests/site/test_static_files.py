import re

from django.core.files.base import ContentFile

from tests.servers import ROOT
from tracker.static_files import LeanStorage

SCRIPT = b"""// Why.
/** What,
 * at length. */
if (ok) {
  go("https://example.org/*"); // Stays.
}
"""


def test_our_code_is_served_without_comment_lines_and_a_library_as_it_is(tmp_path):
    for name in ("league/table/page.js", "league/vendor/library.js"):
        LeanStorage(location=tmp_path).save(name, ContentFile(SCRIPT))

    lean = b'\n\nif (ok) {\ngo("https://example.org/*"); // Stays.\n}\n'
    assert (tmp_path / "league/table/page.js").read_bytes() == lean
    assert (tmp_path / "league/vendor/library.js").read_bytes() == SCRIPT


def test_no_string_in_our_scripts_runs_over_two_lines():
    scripts = [path for path in ROOT.glob("league/static/**/*.js") if "vendor" not in path.parts]
    lines = [line for path in scripts for line in path.read_text(encoding="utf-8").splitlines()]
    code = [line for line in lines if not re.match(r"\s*(//|/?\*)", line)]

    assert len(code) > 1000
    assert [line for line in code if line.count("`") % 2 or line.endswith("\\")] == []
