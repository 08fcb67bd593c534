"""Several changes to one sheet in one request, as a phone sends them after a time without signal."""

from typing import Annotated, Self

from django.http import HttpRequest, JsonResponse
from django.views.decorators.gzip import gzip_page
from ninja import Router, Schema
from pydantic import BaseModel, Field, StrictInt, StrictStr, model_validator

from league.actions.sheets.deals import Seen
from league.actions.sheets.events import Event
from league.actions.sheets.steps import Step, StepKind, take_steps
from league.actions.writing import TABLE_LINK
from league.api.sheets import CLIENT_ID, Hands, written

router = Router(tags=["sheets"])
router.add_decorator(gzip_page, mode="view")

# Any id that a state has shown: those of imported deals are not a phone's.
DealId = Annotated[StrictStr, Field(min_length=1, max_length=64)]
SeatNumber = Annotated[StrictInt, Field(ge=0, le=50)]
_NEEDS = {
    StepKind.DEAL: ["entry"],
    StepKind.INSERT: ["entry"],
    StepKind.UNDO: ["deal"],
    StepKind.STRIKE: ["deal"],
    StepKind.CORRECTION: ["deal", "entry"],
    StepKind.EVENT: ["event"],
}


class NewStep(BaseModel):
    kind: StepKind
    id: StrictStr = Field(pattern=CLIENT_ID, description="A new deal is known by it from then on.")
    entry: Hands | None = None
    deal: DealId | None = Field(None, description="The id of the deal to undo, strike or correct.")
    before: DealId | None = Field(None, description="The deal in front of which to insert; null for the end.")
    stayed: list[SeatNumber] = Field(
        [], max_length=50, description="Seats left just before an inserted deal."
    )
    event: Event | None = None
    seat: SeatNumber | None = None
    played: StrictInt | None = Field(None, ge=0, description="The player left after this many deals.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if missing := [name for name in _NEEDS[self.kind] if getattr(self, name) is None]:
            raise ValueError(f"a step of kind {self.kind} needs {' and '.join(missing)}")
        if self.played is not None and self.event != Event.LEAVE:
            raise ValueError("played goes only with the event leave")
        return self

    def step(self) -> Step:
        entry = (self.entry or Hands.model_validate({})).entry()
        return Step(**{**dict(self), "entry": entry, "deal": self.deal or ""})


class NewSteps(Schema):
    after: StrictStr | None = Field(description="The last deal's id; null before the first deal.")
    epoch: StrictInt
    steps: list[NewStep] = Field(min_length=1, max_length=2000)


@router.post("/sheets/{slug:key}/steps")
def post_steps(request: HttpRequest, key: str, body: NewSteps) -> JsonResponse:
    """Takes all the steps in their order, or none. A refusal names its `step`."""
    steps, seen = [step.step() for step in body.steps], Seen(body.after or "", body.epoch)
    return written(key, lambda sheet: take_steps(sheet=sheet, steps=steps, seen=seen, by=TABLE_LINK))
