"""What the headings of player lists and of totals mean, in German and English."""

import re
from collections import defaultdict
from enum import StrEnum
from functools import lru_cache

from league.basics.names import search_key
from league.files.dates import dates_in, read_date
from league.files.rows import Row, word_key, word_keys


class Column(StrEnum):
    """The values are the roles of `--column`, and are stored with remembered choices."""

    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    ADDITION = "addition"
    VILLAGE = "village"
    CLUB = "club"
    CATEGORY = "category"
    GAMES = "games"
    POINTS = "points"
    TOTAL = "total"
    DATE = "date"
    ROUND = "round"
    TABLE = "table"
    DEAL = "deal"
    UNRANKED = "unranked"
    IGNORE = "ignore"


NAME_COLUMNS = (Column.NAME, Column.FIRST_NAME, Column.LAST_NAME)
RESULT_COLUMNS = (
    *(Column.GAMES, Column.POINTS, Column.TOTAL, Column.UNRANKED),
    *(Column.DATE, Column.ROUND, Column.TABLE, Column.DEAL),
)
RANK = word_keys("Platz Rang Pl Rg Platzierung Rank Place Pos Position")
LAST_NAME_FIRST = word_keys(
    "ZuUndVorname NachUndVorname NachnameVorname NameVorname NameUndVorname FamilienUndVorname "
    "ZunameVorname FamiliennameVorname NachnameUndVorname"
)
CATEGORIES = word_keys(
    "Damen Dame Frauen Herren Männer Senioren Seniorinnen Senior Jugend Jugendliche Junioren Juniorinnen "
    "Schüler Kinder Veteranen Pensionisten Gäste Women Ladies Men Seniors Juniors Youth Guests"
)
_HEADINGS = {
    Column.NAME: LAST_NAME_FIRST
    | word_keys(
        "Name Namen Spieler Spielerin SpielerIn SpielerInnen Spielername Teilnehmer Teilnehmerin Mitglied "
        "TeilnehmerInnen Mitglieder VollerName VorUndNachname VorUndZuname VornameNachname VornameName "
        "VorUndFamilienname VornameUndName Player Players PlayerName FullName Names Participant Member"
    ),
    Column.FIRST_NAME: word_keys("Vorname Vornamen Vorn FirstName GivenName Forename First"),
    Column.LAST_NAME: word_keys("Nachname Familienname FamName Zuname LastName FamilyName Surname Last"),
    Column.ADDITION: word_keys("Zusatz Namenszusatz Addition Suffix"),
    Column.VILLAGE: word_keys("Ort Wohnort Ortschaft Gemeinde Heimatort Village Town City"),
    Column.CLUB: word_keys("Verein Vereinsname Klub Club Mannschaft Team Sektion ClubName"),
    Column.CATEGORY: word_keys(
        "Kategorie Kategorien Klasse Altersklasse Wertungsklasse Category Categories Class"
    ),
    Column.GAMES: word_keys(
        "Spiele AnzahlSpiele AnzSpiele Spielanzahl Gespielt Partien Games GamesPlayed Played Deals"
    ),
    Column.POINTS: word_keys(
        "Punkte Pkt Pkte Punktzahl Punktezahl Punkteanzahl Platzpunkte Rangpunkte GewertetePunkte "
        "Points Pts Score PlacePoints PointsThatCount"
    ),
    Column.TOTAL: word_keys(
        "Summe Gesamt Gesamtpunkte PunkteGesamt Gesamtsumme Ges Ergebnis Endergebnis Σ Total TotalPoints Sum"
    ),
    Column.UNRANKED: word_keys("AußerWertung Unranked"),
    Column.DATE: word_keys("Datum Date"),
    Column.ROUND: word_keys("Runde Passe Durchgang Serie Spieltag Round"),
    Column.TABLE: word_keys("Tisch TischNr Table"),
    Column.DEAL: word_keys("Spiel Liste Deal Sheet"),
}
_COLUMN_OF = {key: column for column, keys in _HEADINGS.items() for key in keys}
_ROUND_WORDS = r"runde|rd|r|passe|durchgang|dg|serie|spieltag|st|abend|spiel|partie|liste|round|day|game"
_NUMBER = r"\d\d?|[ivx]{1,4}"
_DATE = r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?\. ?\d\d?\.(?: ?\d{2,4})?"
_ROUND = re.compile(
    rf"(?<![a-z\d])(?:(?P<date>{_DATE})|(?P<before>{_NUMBER})\.? ?(?:{_ROUND_WORDS})\.?"
    rf"|(?:(?:{_ROUND_WORDS})\.? ?)?(?P<after>{_NUMBER})\.?)(?![a-z\d])"
)
# A web form's heading is its whole question. The first of these that it speaks of counts.
_IS_QUESTION = re.compile(r".*\?$|(dein|ihr|bitte|your|please|name de)")
_ASKED_FOR = {
    Column.CLUB: r"verein|[kc]lub|mannschaft",
    Column.CATEGORY: r"kategorie|klasse|category",
    Column.NAME: r"\bvor\W*(name)? ?(und|&)|\bname\b(?<!first name)(?<!last name)|\bheiss",
    Column.FIRST_NAME: r"vorname|first name",
    Column.LAST_NAME: r"nachname|familienname|last name|surname",
    Column.VILLAGE: r"\bwohn|\bort\b",
}


def heading_key(heading: str) -> str:
    """`Spieler*in`, `Name, Vorname` and `Verein (Ort)` are known too."""
    return word_key(re.sub(r"\([^()]*\)$|[*,]", "", heading[:60]).replace("&", "und").replace(" u. ", "und"))


def is_category(text: str) -> bool:
    return heading_key(text).removesuffix("wertung") in CATEGORIES or bool(
        re.fullmatch(r"[UÜuü] ?\d\d", text)
    )


def round_in(heading: str) -> str:
    """The `2` of `2. Runde`, `Tisch R2` or `Punkte 2`; or the date that it holds, as written."""
    if read_date(heading) or dates_in(heading):
        return heading
    found = _ROUND.search(heading[:60].lower())
    return found["date"] or found["before"] or found["after"] if found else ""


@lru_cache(maxsize=4096)
def column_named(heading: str) -> Column | None:
    if column := _COLUMN_OF.get(heading_key(heading)):
        return column
    if round_in(heading):
        rest = "" if read_date(heading) else heading_key(_ROUND.sub("", heading[:60].lower()))
        column = _COLUMN_OF.get(rest) if rest else Column.POINTS
        if column in (Column.POINTS, Column.TOTAL, Column.TABLE, Column.GAMES):
            return Column.POINTS if column is Column.TOTAL else column
    return None


def column_asked_for(heading: str) -> Column | None:
    text = search_key(heading[:200]).rstrip(" *")
    asked = (column for column, words in _ASKED_FOR.items() if re.search(words, text))
    return next(asked, None) if _IS_QUESTION.match(text) else None


def columns_of(row: Row) -> dict[Column, list[int]]:
    """Where each known heading stands. A bare number is none, because any row of results has those."""
    found = defaultdict(list)
    for index, cell in enumerate(row.cells):
        is_number = not re.search(r"[^\d.,\s]", cell) and not read_date(cell)
        if not is_number and (column := column_named(cell) or column_asked_for(cell)):
            found[column].append(index)
    return dict(found)


def name_columns(row: Row) -> list[int]:
    found = columns_of(row)
    return [index for column in NAME_COLUMNS for index in found.get(column, [])]


def column_letter(index: int) -> str:
    rest, letter = divmod(index, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + letter)
