from collections.abc import Sequence
from math import ceil
from typing import TypeVar

Item = TypeVar("Item")


def pages_of(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def even_pages_of(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few pages as `most` allows, about equally full, so that the last is not left with one line."""
    return pages_of(items, ceil(len(items) / ceil(len(items) / most))) if items else []
