"""Names that nobody has: the surnames are put together from card players' words."""

from itertools import product
from random import Random

WOMEN = "Anna Resi Vroni Mitzi Traudi Hilde Gerti Käthi Poldi Rosi Burgi Fanni Liesl Zenzi Moni"
MEN = "Sepp Jürgen Franz Hias Toni Lois Ferdl Gustl Karl Rudi Wastl Hans Schorsch Edi Günther"
STEMS = "Trumpf Schelln Eichl Laubsau Herzass Misch Klopf Feia Hosn Karten Öberl Stich Zehner Blattl"
ENDINGS = "huber müller gruber hofer bauer lechner berger meier wirt reiter schmied steiner"
CLUBS = (
    "KC Musterdorf",
    "Hosnrunde Beispielau",
    "Stammtisch Nirgendwo",
    "Schwimmer Probstetten",
    "Klopfer Erfundenbach",
    "Kartenfreunde Übungsried",
)
VENUES = ("Gasthaus zum Beispiel", "Musterwirt", "Probestüberl")


def invented_names(count: int, random: Random) -> list[tuple[str, bool]]:
    """Different names, each with whether it is a woman's. They get a number once they run out."""
    pool = list(product(WOMEN.split() + MEN.split(), STEMS.split(), ENDINGS.split()))
    random.shuffle(pool)
    names = []
    for index in range(count):
        again, position = divmod(index, len(pool))
        first, stem, ending = pool[position]
        names.append((f"{first} {stem}{ending}{f' {again + 1}' if again else ''}", first in WOMEN.split()))
    return names
