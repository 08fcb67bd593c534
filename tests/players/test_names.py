from itertools import combinations, product
from random import Random

import pytest

from league.basics.names import NameIndex, are_similar, matches, sort_key


def test_names_sort_as_in_a_dictionary():
    names = ["Weisz", "ollinger", "Pichler", "Öller", "Weiß", "Ofner"]
    assert sorted(names, key=sort_key) == ["Ofner", "Öller", "ollinger", "Pichler", "Weiß", "Weisz"]


@pytest.mark.parametrize(
    "query", ["muller", "Mueller", "MÜLL", "müller sepp", "mue", "Müller, Sepp", "S. Müller", "S.Müller"]
)
def test_search_finds_any_spelling(query):
    assert (matches(query, "Sepp Müller"), matches(query, "Sepp Maier")) == (True, False)


def test_an_initial_must_begin_a_word():
    assert not matches("P. Müller", "Sepp Müller")


ALIKE = """
    Josef Mair = Josef Mayr | Josef Mair = Josef Meier
    Josef Mayer = Josef Meyr | Eva Mayrhofer = Eva Meierhofer
    Stefan Huber = Stephan Huber | Stefan Mair = Stephan Meyer
    Karl Schmid = Carl Schmitt | Eva Baur = Eva Bauer
    Anna Pichler = Anna Bichler | Sepp Müller = Sepp Mueller
    Sepp Müller = Sep Muller | Eva Weiß = Eva Weisz
    Dr. Karl Wolf = Karl Wolf | Dipl.-Ing. Karl Wolf = Wolf Karl
    Mag. Eva Hofer, BSc = Eva Hofer | K. Wolf = Karl Wolf
    Karl W. = Karl Wolf | J. Mayr = Josef Maier
    Müller, Sepp = Sepp Müller | Hans Huber jun. = Hans Huber
    Hans Huber jun. = Hans Huber (junior) | Hans Huber (Au) = Hans Huber (Ried)
    Anna Leitner = Anna Maria Leitner | Anna Huber = Anna Huber-Maier
    Anne Marie Eder = Annemarie Eder | Anna Berger = Anna Bergner
    Anna Berger = Anna Breger | Jürgen = Jürgen Müller
"""
DIFFERENT = """
    Anna Huber = Johanna Huber | Josef Bauer = Josef Neubauer
    Josef Bauer = Josef Hauer | Eva Huber = Eva Gruber
    Sepp Müller = Resi Müller | Hans Huber = Franz Huber
    Eva Huber = Eva Hofer | Karl Wolf = Kurt Wolf
    Eva Mair = Eva Mairhofer | Eva Berg = Eva Bergmann
    Hans Huber jun. = Hans Huber sen. | K. Wolf = Anna Wolf
    Dr. Karl Wolf = Dr. Karl Fuchs | Spieler 11 = Spieler 12
    Anna Maria Eder = Anna Maria Egger | A. B. = Anna Berger
    Maria Leitner = Maria Lechner | Christa Moser = Christian Moser
    Mario Berger = Maria Burger | ? = !
"""
FIRST_NAMES = """
    Josef Johann Franz Karl Anton Alois Leopold Herbert Walter Gerhard Helmut Manfred Peter Kurt Ernst
    Friedrich Rudolf Stefan Maria Anna Elisabeth Theresia Johanna Christine Gertrude Monika Helga Erika
    Renate Ingrid
"""
LAST_NAMES = """
    Gruber Huber Bauer Wagner Müller Pichler Steiner Moser Mayer Hofer Leitner Berger Fuchs Eder Fischer
    Schmid Winkler Weber Schwarz Maier Schneider Reiter Mayr Schmidt Wimmer Egger Brunner Lang Baumgartner
    Auer Binder Lechner Wolf Wallner Aigner Ebner Koller Lehner Haas Schuster Holzer Graf Lackner Wieser
    Koch Strasser Weiß Stadler Böhm König Krenn Kaiser Kaufmann Fink Winter Hofbauer Kern Hauser Mair Fritz
    Maurer Hofmann Seidl Karner Hackl Riegler Resch Strobl Ortner Posch Reisinger Schober Mayrhofer Riedl
    Rainer Kogler Klein Neubauer Schwaiger
"""


def pairs(table):
    return [pair.strip().split(" = ") for line in table.strip().splitlines() for pair in line.split("|")]


def index_of(names):
    index = NameIndex()
    for name in names:
        index.add(name)
    return index


@pytest.mark.parametrize(
    ("table", "similar"), [(ALIKE, True), (DIFFERENT, False)], ids=["alike", "different"]
)
def test_pairs_of_names_both_ways(table, similar):
    both_ways = [way for pair in pairs(table) for way in (pair, pair[::-1])]

    assert [pair for pair in both_ways if are_similar(*pair) is not similar] == []


def test_index_finds_what_comparing_each_name_finds():
    names = [name for pair in pairs(ALIKE) + pairs(DIFFERENT) for name in pair]
    index = index_of(names)

    for name in names:
        assert index.similar_to(name) == [at for at, other in enumerate(names) if are_similar(name, other)]


def test_few_of_300_austrians_look_alike():
    names = Random(1).sample(list(map(" ".join, product(FIRST_NAMES.split(), LAST_NAMES.split()))), 300)

    assert len([pair for pair in combinations(names, 2) if are_similar(*pair)]) <= 15
