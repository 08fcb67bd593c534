"""A hall asks for the same thing at once after each deal: one thread makes it, and the others take a copy."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache

T = TypeVar("T")

# One for each slot, for as long as a thread wants it: a slow download must hold up no page.
_MAKING: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()
_CHOOSING_A_LOCK = Lock()


def shared_copy(
    slot: str,
    *,
    make: Callable[[], T],
    is_current: Callable[[T], bool],
    may_keep: Callable[[T], bool] = lambda made: True,
) -> T:
    """Each process keeps one copy in each slot."""
    kept: T | None = cache.get(slot)
    if kept is not None and is_current(kept):
        return kept
    with _CHOOSING_A_LOCK:
        making = _MAKING.setdefault(slot, Lock())
    with making:
        made_meanwhile: T | None = cache.get(slot)
        if made_meanwhile is not None and is_current(made_meanwhile):
            return made_meanwhile
        made = make()
        if may_keep(made):
            cache.set(slot, made, timeout=None)
        return made
