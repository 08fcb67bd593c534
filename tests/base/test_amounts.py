import pytest
from django.utils import translation

from league.basics.amounts import amount_text, read_amount, typed_amount
from league.basics.refusals import Refused

EUROS = {
    1250: ["12,50", "12.50", "12,5", " 12,50 € ", "12,50€", "EUR 12.50", "12,50\xa0€"],
    1200: ["12", "12.–", "12,-", "12.--", "12,—", "12,", "12 Euro", "€ 12,–"],
    500: ["€ 5", "€5", "5 euros", "05"],
    50: ["0,5", ",50", "-,50"],
    1200_00: ["1.200", "1 200", "1.200,00", "1,200.00", "1200"],
    0: ["0"],
}


@pytest.mark.parametrize(("text", "cents"), [(text, cents) for cents in EUROS for text in EUROS[cents]])
def test_euros_are_read_as_people_type_them(text, cents):
    assert read_amount(text, "EUR") == cents


@pytest.mark.parametrize("text", ["Fr. 1'200.–", "CHF 1’200.00", "1200 Fr.", "sFr 1200", "1200 Franken"])
def test_francs_are_read_as_people_type_them(text):
    assert read_amount(text, "CHF") == 1200_00


@pytest.mark.parametrize(
    "text",
    ["", "€", ",", "-", ".-", "-5", "zwölf", "12,5O", "12,500", "1.2.3", "12 50", "1e3", "5 %", "9" * 5000],
)
def test_what_is_no_amount_is_refused(text):
    with translation.override("en"), pytest.raises(Refused, match="is no amount"):
        read_amount(text, "EUR")


@pytest.mark.parametrize(("text", "why"), [("CHF 5", "is in CHF"), ("100001", "between 0 and")])
def test_another_currency_and_a_huge_amount_are_refused(text, why):
    with translation.override("en"), pytest.raises(Refused, match=why):
        read_amount(text, "EUR")


@pytest.mark.parametrize(
    ("language", "currency", "text"),
    [("de", "EUR", "1.234,50 €"), ("en", "EUR", "€1,234.50"), ("de", "CHF", "CHF 1’234.50")],
)
def test_an_amount_is_written_as_is_usual_and_reads_back(language, currency, text):
    with translation.override(language):
        assert amount_text(-1234_50, currency) == "−" + text.replace(" ", "\xa0")
        for cents in (0, 5, 100, 1234_50, 100_000_00):
            assert read_amount(amount_text(cents, currency), currency) == cents
            assert read_amount(typed_amount(cents, currency), currency) == cents
