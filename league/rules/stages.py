"""A tournament's stages."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StagePlan:
    """How a stage is played. `round_length` counts token games, or deals for points."""

    name: str
    round_count: int = 3
    round_length: int = 1
    table_size: int = 4
    prefers_larger: bool = False
    seeded: bool = False
    carries_points: bool = False
    going_on: int | None = None
    going_on_per_table: bool = False
