"""Reads a list of names as people paste it: from a message, a letter or a spreadsheet."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from league.basics.names import GENERATIONS, club_key, search_key, tidy_name
from league.files.list_columns import NAME_COLUMNS, columns_of
from league.files.list_header import list_header
from league.files.list_people import people_in
from league.files.lists import find_listing, require_layout
from league.files.people import COMMON_FIRST_NAMES, PARTICLES, Person, in_usual_order, is_title, turned
from league.files.rows import Page, Row, read_pages

_BULLET = re.compile(r"^(?:\d{1,4} *[.):]?|[-–•*·]) *")
# Lists from a messenger hold ticks and raised thumbs, besides invisible marks.
_ORNAMENTS = re.compile(r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]|```\w*")
_CLUB_WORD = re.compile(
    r"^(?:(?:[A-ZÖ]\.?){1,3}[VC]\.?|SG|ASKÖ?) |\be\. ?V\."
    r"|(?i:verein|club|klub|stammtisch|runde|union|freunde|gasthaus)\b"
)
_TITLE_WORD = re.compile(
    r"(?i)(?:liste|spieltag|turnier|liga|meisterschaft|saison|anmeldung(?:en)?)\b|\b(?:hosn obe|teilnehmer)"
)


class _PastedLine(NamedTuple):
    text: str
    separator: str
    cells: list[str]


def read_pasted(
    text: str, *, is_player: Callable[[str], bool], clubs: Iterable[str], known_names: Iterable[str]
) -> list[Person]:
    """Below headings it is a file. Else each line is a name and perhaps a club, or several names.

    A name keeps its addition, unless that has a column.
    """
    text = "".join(letter for letter in _ORNAMENTS.sub("", text) if unicodedata.category(letter) != "Cf")
    with_gaps = list(map(_split, text.splitlines()))
    lines = [line for line in with_gaps if line.cells]
    if _has_headings(lines):
        listing = find_listing(read_pages(text.encode("utf-8-sig"))[0], results=False)
        require_layout(listing)
        people = [person for _row, person in people_in(listing) if person.name]
        return [one if is_player(one.name) else one._replace(name=in_usual_order(one.name)) for one in people]
    below = _below_title(with_gaps, is_player)
    names = [line for line in below if line.cells and not _is_heading(line) and not line.text.endswith(":")]
    return _Reader(names, is_player, clubs, known_names).people()


def _below_title(lines: list[_PastedLine], is_player: Callable[[str], bool]) -> list[_PastedLine]:
    """A title has a word that no name has, or stands apart above a table. In doubt it is a name."""
    for index, line in enumerate(lines):
        if not line.cells:
            continue
        rest = lines[index + 1 :]
        widths = [len(one.cells) for one in rest if one.cells]
        stands_apart = len(line.cells) == 1 and len(widths) > 1 and min(widths) > 1 and not rest[0].cells
        is_worded = (line.separator == "," or len(line.cells) == 1) and _TITLE_WORD.search(line.cells[0])
        if is_player(line.cells[0]) or not (stands_apart or is_worded):
            return lines[index:]
    return []


def _split(raw: str) -> _PastedLine:
    """Numbers and addresses say nothing about who someone is."""
    text = _BULLET.sub("", raw.replace('"', "").strip())
    separator = next((one for one in "\t;" if one in text.strip("\t; ")), ",")
    cells = (tidy_name(cell).strip(",; ") for cell in re.split(rf"{separator}(?![^()]*\))", text))
    worded = [cell for cell in cells if any(map(str.isalpha, cell)) and "@" not in cell]
    return _PastedLine(tidy_name(text), separator, worded)


def _is_heading(line: _PastedLine) -> bool:
    return any(column in NAME_COLUMNS for column in columns_of(Row(0, line.cells)))


def _has_headings(lines: list[_PastedLine]) -> bool:
    """A lone `Name` or `Name, Vorname` tells nothing about columns."""
    header = list_header(Page("", [Row(0, line.cells) for line in lines]))
    return bool(header and len(header.cells) > 1 and header.cells != ["Name", "Vorname"]) or any(
        _is_heading(line) and line.separator != "," and len(line.cells) > 1 for line in lines
    )


class _Reader:
    """What the second cell of a line holds is told by the line itself, or else by the lines like it."""

    def __init__(
        self,
        lines: list[_PastedLine],
        is_player: Callable[[str], bool],
        clubs: Iterable[str],
        known_names: Iterable[str],
    ) -> None:
        self.is_player, self.clubs = is_player, set(map(club_key, clubs))
        self.lines = list(map(self._club_last, lines))
        self.votes: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        first_names = {_first_word(name) for name in known_names if _word_count(name) > 1}
        first_names |= COMMON_FIRST_NAMES
        # Above zero, the list has `Anna, Leitner` where most have `Leitner, Anna`.
        self.first_name_leads = 0
        for line in self.lines:
            cells, _generation = _without_generation(line.cells)
            if len(cells) > 1 and (vote := self._name_goes_on(cells)) is not None:
                self.votes[line.separator][vote] += 1
                if vote and line.separator == ",":
                    left, right = (_first_word(cell) in first_names for cell in cells[:2])
                    self.first_name_leads += left - right

    def people(self) -> list[Person]:
        return [person for line in self.lines for person in self._people_in(line)]

    def _club_last(self, line: _PastedLine) -> _PastedLine:
        first, *rest = line.cells
        leads = rest and self._is_club(first) and not any(map(self._is_club, rest))
        return line._replace(cells=[*rest, first]) if leads else line

    def _people_in(self, line: _PastedLine) -> list[Person]:
        cells, generation = _without_generation(line.cells)
        if len(line.cells) == 1 and line.separator == ",":
            return [Person(line.cells[0])]
        if "," in line.text and line.separator == "," and self.is_player(line.text):
            return [Person(line.text)]
        if self._runs_on(line, cells):
            return [Person(cell) for cell in line.cells]
        name, *rest = cells
        votes = self.votes[line.separator]
        goes_on = self._name_goes_on(cells) if rest else False
        if goes_on is None:
            goes_on = votes[True] > votes[False]
        if goes_on:
            is_turned = line.separator == "," and self.first_name_leads <= 0
            name = turned(name, rest.pop(0)) if is_turned else f"{name} {rest.pop(0)}"
        elif name.count(",") == 1 and not self.is_player(name):
            name = turned(*map(str.strip, name.split(",")))
        club = next(filter(self._is_club, rest), rest[0] if rest else "")
        return [Person(name, generation, club)]

    def _runs_on(self, line: _PastedLine, cells: list[str]) -> bool:
        """Whether each cell is a person."""
        if len(cells) < 2 or any(map(self._is_club, cells)):
            return False
        whole = all(_word_count(cell) > 1 for cell in cells)
        if line.separator == "\t":
            return all(map(self.is_player, cells))
        is_only_line = len(self.lines) == 1
        return (
            all(map(self.is_player, cells))
            or (whole and (is_only_line or len(cells) > 2 or self.is_player(cells[1])))
            or (len(cells) > (2 if is_only_line else 3) and line.separator == ",")
        )

    def _name_goes_on(self, cells: list[str]) -> bool | None:
        first, second, *rest = cells
        if self._is_club(second):
            return False
        if self.is_player(f"{first} {second}") or self.is_player(f"{second} {first}"):
            return True
        if "," in first or (_word_count(first) > 1 and self.is_player(first)):
            return False
        return True if _word_count(first) == 1 or any(map(self._is_club, rest[:1])) else None

    def _is_club(self, cell: str) -> bool:
        return club_key(cell) in self.clubs or bool(_CLUB_WORD.search(cell))


def _without_generation(cells: list[str]) -> tuple[list[str], str]:
    """`jun.` may have a cell of its own, or end the last name's."""
    for index, cell in enumerate(cells[:3]):
        before, _space, last = cell.rpartition(" ")
        if last.strip("().").lower() in GENERATIONS and last.strip("()").islower() and (before or index):
            return [*cells[:index], *filter(None, [before.rstrip(",")]), *cells[index + 1 :]], last.strip(
                "()"
            )
    return cells, ""


def _first_word(name: str) -> str:
    return next((search_key(word) for word in name.split() if not is_title(word)), "")


def _word_count(cell: str) -> int:
    return sum(not is_title(word) and word.lower() not in PARTICLES for word in cell.split())
