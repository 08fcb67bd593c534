"""Points are integers of half points, so that no float takes part in a sum or a comparison."""

import re
from fractions import Fraction

_NUMBER = re.compile(r"([+-]?)(\d{1,9})?(?:[.,](\d{1,9})|\s*(½)|\s+(1/2))?", re.ASCII)


def read_number(text: str) -> Fraction | None:
    """Reads `30`, `30.5`, `30,5`, `30½` and `30 1/2`."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-"))
    if not match or not (match[2] or match[4]):
        return None
    sign, whole, decimals, half, spelled_half = match.groups()
    fraction = "5" if half or spelled_half else decimals or "0"
    return Fraction(f"{sign}{whole or 0}.{fraction}")


def read_halves(text: str) -> int | None:
    """The half points that `text` names, or None if it is no multiple of a half."""
    number = read_number(text)
    return None if number is None or number.denominator > 2 else int(number * 2)


def as_number(halves: int) -> int | float:
    """For JSON and spreadsheets only: 61 is 30.5, and 60 is 30."""
    return halves / 2 if halves % 2 else halves // 2


def as_text(halves: int) -> str:
    """As players write it: 61 is `30½`."""
    whole, half = divmod(abs(halves), 2)
    return f"{'−' if halves < 0 else ''}{whole if whole or not half else ''}{'½' if half else ''}"
