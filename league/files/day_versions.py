"""Writes a match day in the oldest version that holds it, so that an older site can read it too."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from league.files.day_format import SINCE_2, MovedDay, MovedSheet
from league.rules.options import LATER_OPTIONS, Options

_FIRST_PRESETS = ("hosn-obe", "hosenabe", "bezirkswertung")
_FIRST_DECKS = (32, 36)


def day_as_bytes(day: MovedDay) -> bytes:
    if not _needs_version_2(day):
        day = day.model_copy(update={"version": 1, "settings": None})
    return day.model_dump_json(exclude_defaults=True).encode()


def without_later_defaults(options: Mapping[str, Any]) -> dict[str, Any]:
    """Release 0.1.0 refuses an option that it does not know, even one that changes nothing."""
    usual = Options().as_json()
    return {
        name: value
        for name, value in options.items()
        if name not in LATER_OPTIONS or value not in (None, usual[name])
    }


def _needs_version_2(part: object) -> bool:
    if isinstance(part, list):
        return any(map(_needs_version_2, part))
    if not isinstance(part, BaseModel):
        return False
    if isinstance(part, MovedSheet) and _has_later_rules(part):
        return True
    return any(
        getattr(part, name) != field.default
        if SINCE_2 in field.metadata
        else _needs_version_2(getattr(part, name))
        for name, field in type(part).model_fields.items()
    )


def _has_later_rules(sheet: MovedSheet) -> bool:
    return (
        sheet.preset not in _FIRST_PRESETS
        or sheet.options.get("deck") not in _FIRST_DECKS
        or any(name in sheet.options for name in LATER_OPTIONS)
    )
