from collections.abc import Callable
from typing import NamedTuple

LEAGUE = ("points", "tokens")
STEPS = {}


class Happening(NamedTuple):
    take: Callable
    weight: float
    kinds: tuple
    is_usual: bool


def step(weight, kinds=(*LEAGUE, "friendly"), is_usual=False):
    """A step takes the evening, a table and dice. It says what happened, or nothing if it cannot happen."""

    def register(take):
        STEPS[take.__name__] = Happening(take, weight, kinds, is_usual)
        return take

    return register
