"""The keywords of a sheet file, in German and English."""

import re

from league.files.rows import word_keys

NUMBER = word_keys("Spiel Nr Deal # No № Nummer Number Game Durchgang SpielNr DealNo LfdNr")
PLACE = word_keys("Datum Tisch Runde Date Table Round")
REMARKS = PLACE | word_keys(
    "Bemerkung Bemerkungen Anmerkung Anmerkungen Notiz Notizen Kommentar Hinweis Geber Zeit Uhrzeit "
    "Remark Remarks Note Notes Comment Comments Dealer Time Summe Total Gesamt"
)
TOTAL = word_keys("Summe Total Gesamt Gesamtsumme Endsumme Endstand Punkte Sum Points Σ ∑")
SUBTOTAL = word_keys("Zwischensumme Zwischenstand Übertrag Subtotal")
END = word_keys("Ende End")

PAYS = word_keys("zahlt pays")
SAFE = word_keys("frei safe")
LEAVES = word_keys("geht leaves")
JOINS = word_keys("kommt joins")
REPLACES = word_keys("für for")

HOUSE_RULES = word_keys("Hausregeln HouseRules")
FIRST_DEALER = word_keys("ErsterGeber FirstDealer")
UNRANKED = word_keys("AußerWertung Unranked")

KNOCKER_UNKNOWN = "?"
AS_CORRECTED = "!"

_PLACE_IN_GAME = re.compile(r"(?:platz|rang|place)\s*([0-9]{1,2})|([0-9]{1,2})\.\s*platz", re.IGNORECASE)


def place_in(cell: str) -> int | None:
    """`Platz 2`, `2. Platz`, `Rang 2` or `place 2`."""
    found = _PLACE_IN_GAME.fullmatch(cell.strip())
    return int(found[1] or found[2]) if found else None
