"""Keeps keys and one-time links out of the server's log."""

import logging
import re

_SLASH = r"(?:/|%(?:25)*2F)"
_DOORS = f"t|w|c|s|api{_SLASH}(?:sheets|watch|regulars)|accounts{_SLASH}(?:welcome|first-admin)"
_IN_A_PATH = re.compile(rf"({_SLASH}(?:{_DOORS}){_SLASH})[\w-]+", re.IGNORECASE)
# A key outside its path, as in a mistyped address or a database error: 128 bits end in one of four letters.
_BY_ITS_SHAPE = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])[\w-]{21}[AQgw](?![\w-])", re.ASCII)


def without_keys(text: str) -> str:
    return _BY_ITS_SHAPE.sub("[key]", _IN_A_PATH.sub(r"\1[key]", text))


class RedactingFormatter(logging.Formatter):
    """A formatter, because a filter runs before the traceback has become text."""

    def format(self, record: logging.LogRecord) -> str:
        return without_keys(super().format(record))
