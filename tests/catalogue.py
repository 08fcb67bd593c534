"""Brings the German catalogue up to date and compiles it. With --check, only says what is amiss.

The compiled file is committed, so that installing from a wheel or from git needs no gettext.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "league/locale/de/LC_MESSAGES/django.po"
COMPILED = SOURCE.with_suffix(".mo")


def output_of(*command, **options):
    result = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", **options)
    if result.returncode:
        sys.exit(result.returncode)
    return result.stdout


def merged_with_the_code(folder):
    """The catalogue with the texts that the code has now. Works on a copy, so that it changes nothing."""
    for part in ("league", "tracker", "templates"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("locale", "static"))
    merged = folder / "locale/de/LC_MESSAGES/django.po"
    merged.parent.mkdir(parents=True)
    if SOURCE.exists():
        shutil.copy(SOURCE, merged)
    options = ["--locale=de", "--add-location=file", "--no-wrap", "--no-obsolete"]
    without_settings = os.environ | {"DJANGO_SETTINGS_MODULE": ""}
    output_of(sys.executable, "-m", "django", "makemessages", *options, cwd=folder, env=without_settings)
    return merged


def faults(merged):
    for option, title in (("--untranslated", "Without German"), ("--only-fuzzy", "Marked fuzzy")):
        if entries := output_of("msgattrib", option, "--no-wrap", merged).partition("\n\n")[2]:
            yield f"{title} in {SOURCE.relative_to(ROOT)}:\n\n{entries}"
    # Versions of gettext compile to different bytes, so compare what comes back out.
    fresh = merged.with_suffix(".mo")
    output_of("msgfmt", "--check-format", "--output-file", fresh, SOURCE)
    if output_of("msgunfmt", fresh) != output_of("msgunfmt", COMPILED):
        yield f"{COMPILED.relative_to(ROOT)} does not match its source. Run `make messages`."


def main():
    if not shutil.which("msgfmt"):
        sys.exit("This needs GNU gettext (Debian: apt-get install gettext).")
    with TemporaryDirectory() as folder:
        merged = merged_with_the_code(Path(folder))
        if "--check" not in sys.argv:
            SOURCE.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(merged, SOURCE)
            output_of("msgfmt", "--check-format", "--output-file", COMPILED, SOURCE)
        sys.exit("\n".join(faults(merged)) or None)


if __name__ == "__main__":
    main()
