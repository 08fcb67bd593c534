import pytest

from league.basics.names import are_similar, matches, sort_key


def test_names_sort_as_in_a_dictionary():
    names = ["Weisz", "ollinger", "Pichler", "Öller", "Weiß", "Ofner"]
    assert sorted(names, key=sort_key) == ["Ofner", "Öller", "ollinger", "Pichler", "Weiß", "Weisz"]


@pytest.mark.parametrize("query", ["muller", "Mueller", "MÜLL", "müller sepp", "mue"])
def test_search_finds_any_spelling(query):
    assert (matches(query, "Sepp Müller"), matches(query, "Sepp Maier")) == (True, False)


@pytest.mark.parametrize(
    ("other", "similar"),
    [("Sepp Mueller", True), ("Müller, Sepp", True), ("Sep Müller", True), ("Resi Müller", False)],
)
def test_similar_names(other, similar):
    assert are_similar("Sepp Müller", other) is similar
