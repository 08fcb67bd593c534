"""All that can happen in an evening. A new module of steps is named here."""

from tests.evenings.steps import corrections, names, phones, rounds, seats
from tests.evenings.steps.registry import STEPS

__all__ = ["STEPS", "corrections", "names", "phones", "rounds", "seats"]
