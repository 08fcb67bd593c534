"""Totals as spreadsheets show them."""

import re
import unicodedata

from league.rules.halves import read_halves

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3})*(?!\d|\1\d)")
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?E[+-]?0?\d", re.IGNORECASE)


def read_total(text: str) -> int | None:
    """The half points in `2348,5`, `2.348,5`, `2'348.5` or `2348½`. No total has three decimals."""
    text = unicodedata.normalize("NFKC", text.replace("½", " 1/2")).strip()
    if _EXPONENT.fullmatch(text):
        text = f"{float(text.replace(',', '.')):f}"
    elif grouped := _GROUPED.match(text):
        text = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
    return read_halves(text)


def read_count(text: str) -> int | None:
    """A whole number, also as `12.` or `12,0`."""
    halves = read_total(text.removesuffix("."))
    return None if halves is None or halves % 2 else halves // 2
