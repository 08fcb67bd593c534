import pytest

from league.names import are_similar, matches, sort_key


def test_names_sort_as_in_a_dictionary():
    names = ["Ofner", "Öller", "ollinger", "Pichler", "Weiß", "Weisz"]
    assert sorted(names[::-1], key=sort_key) == names


@pytest.mark.parametrize("query", ["muller", "Mueller", "MÜLL", "müller sepp", "mue"])
def test_search_finds_any_spelling(query):
    assert (matches(query, "Sepp Müller"), matches(query, "Sepp Maier")) == (True, False)


@pytest.mark.parametrize(
    ("other", "similar"),
    [("Sepp Mueller", True), ("Müller, Sepp", True), ("Sep Müller", True), ("Resi Müller", False)],
)
def test_similar_names(other, similar):
    assert are_similar("Sepp Müller", other) is similar
