"""What is wrong with a file, in sentences that say where."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

MAX_SHOWN = 20


class BadFile(Exception):
    def __init__(self, *problems: str) -> None:
        self.problems = [printable(problem) for problem in problems[:MAX_SHOWN]]
        if len(problems) > MAX_SHOWN:
            self.problems.append(_("There are more faults than these."))
        super().__init__("\n".join(self.problems))


def printable(text: str) -> str:
    """A file's own words go into messages, and must not steer a terminal."""
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text)


def in_row(row: int, sentence: str, who: str = "") -> str:
    place = _("Row %(number)s") % {"number": row}
    return f"{place}, {who[:120]}: {sentence}" if who else f"{place}: {sentence}"


@contextmanager
def within(label: str) -> Iterator[None]:
    """Puts the name of a file or worksheet before each problem."""
    try:
        yield
    except BadFile as error:
        raise BadFile(*(f"{label}: {problem}" for problem in error.problems)) from None
