"""A rule set's options, and the three presets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from league.rules.cards import players_served
from league.rules.halves import as_number, read_halves

OptionValue = str | int | float | bool

CHOICES: dict[str, Sequence[OptionValue]] = {
    "scoring": ("tokens", "points"),
    "deck": (32, 36),
    "min_players": range(2, 12),
    "max_players": range(2, 12),
    "tokens": range(1, 10),
    "swimming": (True, False),
    "feuer_value": (30.5, 31, 32, 33),
    "feuer_rule": ("all_pay", "hosn_is_safe", "hosn_cancels", "plain"),
    "all_tied": ("all_pay", "nobody_pays"),
    "replay_final_tie": (True, False),
    "knock_bonus": range(6),
    "knock_bonus_if": ("always", "not_lowest", "highest"),
    "deals": range(1, 361),
    "faces": ("austrian", "swiss", "french"),
    "direction": ("clockwise", "anticlockwise"),
    "passing": ("allowed", "once", "not_allowed"),
}
UNUSED_BY_SCORING = {
    "tokens": ("deals",),
    "points": ("tokens", "swimming", "feuer_rule", "all_tied", "replay_final_tie"),
}


class OptionError(ValueError):
    """`allowed` is empty when there is no option of that name."""

    def __init__(self, name: str, value: object, allowed: Sequence[OptionValue] = ()) -> None:
        super().__init__(name, value)
        self.name, self.value, self.allowed = name, value, allowed


@dataclass(frozen=True, slots=True)
class Options:
    scoring: str = "tokens"
    deck: int = 32
    min_players: int = 2
    max_players: int = 9
    tokens: int = 3
    swimming: bool = True
    feuer_value: float = 30.5
    feuer_rule: str = "hosn_is_safe"
    all_tied: str = "all_pay"
    replay_final_tie: bool = False
    knock_bonus: int = 0
    knock_bonus_if: str = "always"
    deals: int = 90
    faces: str = "austrian"
    direction: str = "clockwise"
    passing: str = "once"

    @property
    def has_tokens(self) -> bool:
        return self.scoring == "tokens"

    @property
    def feuer_halves(self) -> int:
        return int(self.feuer_value * 2)

    def as_json(self) -> dict[str, Any]:
        """Options that this kind of scoring does not use are null."""
        unused = UNUSED_BY_SCORING[self.scoring]
        return {name: None if name in unused else getattr(self, name) for name in CHOICES}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Options":
        return cls(**{name: value for name, value in stored.items() if value is not None})

    def changed(self, changes: Mapping[str, object]) -> "Options":
        """A copy with house rules, given as JSON values or as typed text. Raises `OptionError`."""
        unused = UNUSED_BY_SCORING[str(_choose("scoring", changes.get("scoring", self.scoring)))]
        chosen: dict[str, Any] = {
            name: _choose(name, value)
            for name, value in changes.items()
            if not (value is None and name in unused)
        }
        served = players_served(chosen.get("deck", self.deck))
        # A smaller deck lowers the preset's limit; only a limit that was asked for is an error.
        options = replace(self, **{"max_players": min(self.max_players, served), **chosen})
        if options.max_players > served:
            raise OptionError("max_players", options.max_players, range(2, served + 1))
        if options.min_players > options.max_players:
            raise OptionError("min_players", options.min_players, range(2, options.max_players + 1))
        return options


PRESETS = {
    "hosn-obe": Options(),
    "hosenabe": Options(
        deck=36,
        max_players=11,
        feuer_value=33,
        feuer_rule="all_pay",
        replay_final_tie=True,
        faces="swiss",
        direction="anticlockwise",
        passing="allowed",
    ),
    "bezirkswertung": Options(
        scoring="points", min_players=5, max_players=6, knock_bonus=1, passing="not_allowed"
    ),
}


def options_for(preset: str, changes: Mapping[str, object] | None = None) -> Options:
    if preset not in PRESETS:
        raise OptionError("rules", preset, tuple(PRESETS))
    return PRESETS[preset].changed(changes or {})


def _choose(name: str, value: object) -> OptionValue:
    if name not in CHOICES:
        raise OptionError(name, value)
    text = str(value).strip().lower()
    if (halves := read_halves(text)) is not None:
        text = str(as_number(halves))
    for choice in CHOICES[name]:
        if str(choice).lower() == text:
            return choice
    raise OptionError(name, value, CHOICES[name])
