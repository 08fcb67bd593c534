"""The headings of player lists and of totals, in German and English."""

import re
from collections import defaultdict
from enum import Enum

from league.files.rows import Row, word_key, word_keys


class Column(Enum):
    NAME = word_keys(
        "Name Namen Spieler Spielerin SpielerIn SpielerInnen Spielername Teilnehmer Teilnehmerin Mitglied "
        "TeilnehmerInnen Mitglieder VollerName VorUndNachname VorUndZuname VornameNachname NachnameVorname "
        "NameVorname VornameName Player Players PlayerName FullName Names Participant Member"
    )
    FIRST_NAME = word_keys("Vorname Vornamen FirstName GivenName Forename First")
    LAST_NAME = word_keys("Nachname Familienname Zuname LastName FamilyName Surname Last")
    ADDITION = word_keys("Zusatz Namenszusatz Addition Suffix")
    CLUB = word_keys("Verein Vereinsname Klub Club Mannschaft Team Sektion ClubName")
    CATEGORY = word_keys("Kategorie Kategorien Klasse Altersklasse Wertungsklasse Category Categories Class")
    GAMES = word_keys("Spiele AnzahlSpiele Spielanzahl Gespielt Partien Games GamesPlayed Played Deals")
    POINTS = word_keys("Punkte Pkt Pkte Punktzahl Punktezahl Punkteanzahl Points Pts Score")
    TOTAL = word_keys("Summe Gesamt Gesamtpunkte PunkteGesamt Ergebnis Total TotalPoints")
    UNRANKED = word_keys("AußerWertung Unranked")
    DATE = word_keys("Datum Date")
    ROUND = word_keys("Runde Round")
    TABLE = word_keys("Tisch Table")


_COLUMN_OF = {key: column for column in Column for key in column.value}
NAME_COLUMNS = (Column.NAME, Column.FIRST_NAME, Column.LAST_NAME)


def columns_of(row: Row) -> dict[Column, list[int]]:
    """Where each known heading stands. `Spieler*in`, `Name, Vorname` and `Verein (Ort)` are known too."""
    found = defaultdict(list)
    for index, cell in enumerate(row.cells):
        if column := _COLUMN_OF.get(word_key(re.sub(r"\([^()]*\)$|[*,]", "", cell[:60]))):
            found[column].append(index)
    return dict(found)


def name_columns(row: Row) -> list[int]:
    found = columns_of(row)
    return [index for column in NAME_COLUMNS for index in found.get(column, [])]
