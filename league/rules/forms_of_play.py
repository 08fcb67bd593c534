"""The named forms of a tournament, as the stages that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.rules.stages import StagePlan

TOKENS, TOKENS_FINAL, POINTS, POINTS_FINAL, KNOCK_OUT = (
    "tokens",
    "tokens_final",
    "points",
    "points_final",
    "knock_out",
)
USUAL_ROUNDS, USUAL_TABLE, USUAL_DEALS, USUAL_GAMES = 3, 4, 20, 3
MOST_KNOCK_OUT_STAGES = 10


@dataclass(frozen=True, slots=True)
class FormOfPlay:
    """What is None is as usual for the form. Its stages have no names yet."""

    play: str
    round_count: int | None = None
    round_length: int | None = None
    table_size: int | None = None
    prefers_larger: bool = False
    seeded: bool = False
    finalists: int | None = None
    semi_finalists: int | None = None
    final_rounds: int | None = None
    final_length: int | None = None
    final_table_size: int | None = None
    final_seeded: bool = False
    carries_points: bool = False
    going_on_per_table: int | None = None
    stage_count: int | None = None

    @property
    def scoring(self) -> str:
        return "points" if self.play in (POINTS, POINTS_FINAL) else "tokens"

    def stages(self, *, heads: int, served: int) -> list[StagePlan]:
        """`served` is the most that the deck serves: a final at one table has room for that many."""
        size = self.table_size or USUAL_TABLE
        usual_length = (
            USUAL_DEALS if self.scoring == "points" else 1 if self.play == KNOCK_OUT else USUAL_GAMES
        )
        length = self.round_length or usual_length
        first = StagePlan(
            "", self.round_count or USUAL_ROUNDS, length, size, self.prefers_larger, self.seeded
        )
        if self.play in (TOKENS, POINTS):
            return [first]
        final = StagePlan(
            "",
            round_count=self.final_rounds or 1,
            round_length=self.final_length or (length if self.scoring == "points" else 1),
            table_size=self.final_table_size or served,
            seeded=self.final_seeded,
            carries_points=self.carries_points,
        )
        if self.play == KNOCK_OUT:
            going_on = self.going_on_per_table or size // 2
            heat = replace(first, round_count=1, going_on=going_on, going_on_per_table=True)
            count = self.stage_count or _knock_out_stages(heads, size, going_on, served)
            return [*[heat] * (count - 1), final]
        last_before = replace(first, going_on=self.finalists or size)
        if not self.semi_finalists:
            return [last_before, final]
        semi = replace(
            last_before, round_count=1, seeded=self.final_seeded, carries_points=self.carries_points
        )
        return [replace(first, going_on=self.semi_finalists), semi, final]


def form_of(stages: Sequence[StagePlan], *, has_tokens: bool, served: int) -> FormOfPlay | None:
    """The form that makes these stages, with only what is unusual set. Stages from files may have none."""
    if not stages:
        return None
    first, final = stages[0], stages[-1]
    if first.going_on_per_table:
        play = KNOCK_OUT
    else:
        play = ((POINTS, POINTS_FINAL), (TOKENS, TOKENS_FINAL))[has_tokens][len(stages) > 1]
    form = FormOfPlay(play, prefers_larger=first.prefers_larger, seeded=first.seeded)
    numbers = {
        "round_count": first.round_count,
        "round_length": first.round_length,
        "table_size": first.table_size,
    }
    if len(stages) > 1:
        form = replace(form, final_seeded=final.seeded, carries_points=final.carries_points)
        numbers |= {
            "finalists": stages[-2].going_on or 0,
            "semi_finalists": (first.going_on or 0) if len(stages) > 2 else 0,
            "final_rounds": final.round_count,
            "final_length": final.round_length,
            "final_table_size": final.table_size,
            "going_on_per_table": first.going_on or 0,
        }
    if play == KNOCK_OUT:
        form = replace(form, stage_count=len(stages))
    wanted = [replace(stage, name="") for stage in stages]

    def fits(changes: dict[str, int]) -> bool:
        return replace(form, **changes).stages(heads=2, served=served) == wanted  # type: ignore[arg-type]

    if not fits(numbers) or has_tokens != (form.scoring == "tokens"):
        return None
    for name in list(numbers):
        if fits(without := {other: value for other, value in numbers.items() if other != name}):
            numbers = without
    return replace(form, **numbers)  # type: ignore[arg-type]


def _knock_out_stages(heads: int, size: int, going_on: int, served: int) -> int:
    """Until those who are left fit round one table, which may have two chairs more than the others."""
    for count in range(2, MOST_KNOCK_OUT_STAGES):
        left = -(-heads // size) * going_on
        if left <= min(size + 2, served) or left >= heads:
            return count
        heads = left
    return MOST_KNOCK_OUT_STAGES
