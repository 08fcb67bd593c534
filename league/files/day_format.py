"""The file that moves a match day from one site to another. It holds no key, code or account.

A player is an index into `players`, also inside the change log. What is released of this format must stay
readable, so a new field has a default. It is marked `SINCE_2` if a site that reads only version 1 would
get a result wrong by passing over it.
"""

import datetime
import json
import uuid
from typing import Annotated, Any, Final, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, JsonValue, ValidationError

from league.basics.amounts import MOST_CENTS
from league.basics.names import MAX_LENGTH, tidy_name
from league.files.dates import YEARS
from league.files.limits import require_size
from league.files.people import CONTROL_CHARACTERS, MAX_ADDITION
from league.files.problems import BadFile
from league.rules.season import TIE_BREAKS
from league.rules.sheet import Entry

FORMAT: Final = "hosnobe-match-day"
VERSION: Final = 2
SINCE_2: Final = object()
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def _in_our_time(date: datetime.date) -> datetime.date:
    if date.year not in YEARS:
        raise ValueError
    return date


def _without_zone(time: datetime.time) -> datetime.time:
    return time.replace(tzinfo=None)


def _known_tie_break(name: str) -> str:
    if name not in TIE_BREAKS:
        raise ValueError
    return name


def _storable(value: JsonValue) -> JsonValue:
    """PostgreSQL takes neither NUL nor NaN."""
    if "\\u0000" in json.dumps(value, allow_nan=False).replace("\\\\", ""):
        raise ValueError
    return value


Line = Annotated[str, Field(pattern=f"^[^{CONTROL_CHARACTERS}]*$"), AfterValidator(tidy_name)]
Name = Annotated[Line, Field(min_length=1, max_length=MAX_LENGTH)]
Label = Annotated[Line, Field(max_length=MAX_LENGTH)]
Note = Annotated[Line, Field(max_length=500)]
ClientId = Annotated[Line, Field(max_length=64)]
Small = Annotated[int, Field(ge=0, le=9999)]
Number = Annotated[int, Field(ge=1, le=9999)]
Setting = Annotated[int, Field(ge=1, lt=2**15)]
Large = Annotated[int, Field(ge=0, le=2**30)]
Cents = Annotated[int, Field(ge=0, le=MOST_CENTS)]
Moment = Annotated[AwareDatetime, AfterValidator(_in_our_time)]
Facts = Annotated[dict[str, JsonValue], AfterValidator(_storable)]


class MovedPlayer(BaseModel):
    name: Name
    addition: Annotated[Line, Field(max_length=MAX_ADDITION)] = ""
    short_name: Label = ""
    club: Label = ""
    categories: list[Name] = []
    is_guest: bool = False
    anonymised: bool = False


class MovedAttendance(BaseModel):
    player: Large
    keeps_score: bool = False
    fixed_table: Number | None = None
    ranked: bool = True
    present: bool = True


class MovedStint(BaseModel):
    """On a sheet with deals, `games` and `halves` are only compared with the recount."""

    player: Large
    seat: Small
    first_deal: Number = 1
    last_deal: Small | None = None
    ranked: bool = True
    confirmed_halves: Large | None = None
    games: Small
    halves: Large


class MovedObjection(BaseModel):
    note: Note
    raised_at: Moment
    answer: Note = ""
    answered_at: Moment | None = None


class MovedHands(BaseModel):
    hands: Annotated[list[Label | None], Field(max_length=100)]
    knocker: Small | Literal["unknown"] | None = None
    payers: Annotated[Annotated[list[Small], Field(max_length=100)] | None, SINCE_2] = None
    places: Annotated[Annotated[list[Small], Field(max_length=100)] | None, SINCE_2] = None

    @property
    def entry(self) -> Entry:
        payers, places = (None if seats is None else tuple(seats) for seats in (self.payers, self.places))
        return Entry(tuple(self.hands), self.knocker, payers, places)


class MovedDeal(MovedHands):
    client_id: ClientId
    number: Number | None = None
    status: Literal["played", "undone", "voided"] = "played"
    recorded_at: Moment
    corrected: bool = False
    note: Note = ""
    objections: list[MovedObjection] = []


class MovedSheet(BaseModel):
    public_id: uuid.UUID
    started_at: Moment
    preset: Label
    options: Facts
    first_dealer: Small = 0
    totals_only: bool = False
    ended_early: bool = False
    confirmed_at: Moment | None = None
    locked: bool = False
    voided: bool = False
    epoch: Large = 0
    stints: Annotated[list[MovedStint], Field(min_length=1)]
    deals: list[MovedDeal] = []


class MovedTable(BaseModel):
    number: Number
    players: list[Large]
    sheets: list[MovedSheet]


class MovedLotPlace(BaseModel):
    player: Large
    place: Number


class MovedRound(BaseModel):
    """`stage` is a stage's number. A lot has `lot_places` and no table."""

    number: Number
    seating: Literal["free", "drawn", "by_standing"]
    seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    closed: bool = False
    stage: Annotated[Number | None, SINCE_2] = None
    settles: Annotated[Literal["", "season", "match_day", "stage"], SINCE_2] = ""
    tables: list[MovedTable]
    lot_places: Annotated[list[MovedLotPlace], SINCE_2] = []


class MovedAdjustment(BaseModel):
    player: Large
    halves: Annotated[int, Field(ge=-19998, le=19998)]
    reason: Annotated[Note, Field(min_length=1)]
    given_at: Moment
    withdrawn: bool = False
    stage: Annotated[Number | None, SINCE_2] = None


class MovedFeePayment(BaseModel):
    player: Large
    cents: Annotated[Cents, Field(ge=1)]


class MovedPrize(BaseModel):
    """`share` is in hundredths of a per cent. With neither a rank nor a category, it is for the last."""

    rank: Number | None = None
    category: Name | None = None
    cents: Cents = 0
    share: Large = 0
    thing: Label = ""


class MovedStageRuling(BaseModel):
    player: Large
    goes_on: bool


class MovedStage(BaseModel):
    number: Number
    name: Annotated[Name, Field(max_length=40)]
    round_count: Number
    round_length: Annotated[int, Field(ge=1, le=360)]
    table_size: Annotated[int, Field(ge=2, le=11)]
    prefers_larger: bool = False
    seeded: bool = False
    carries_points: bool = False
    going_on: Number | None = None
    going_on_per_table: bool = False
    rulings: list[MovedStageRuling] = []


class MovedSeason(BaseModel):
    """What it takes to make the season where it is missing. Version 1 has none."""

    kind: Annotated[Literal["league", "tournament"], SINCE_2] = "league"
    published: bool
    preset: Label
    options: Facts
    allows_short_entry: bool = False
    hides_chances: bool = False
    game_limit: Setting
    limit_per: Literal["season", "match_day"]
    best_days: Setting | None = None
    place_halves: Annotated[list[Large], Field(max_length=1000)] = []
    tie_breaks: list[Annotated[str, AfterValidator(_known_tie_break)]] = []
    club_best: Setting
    stages: list[MovedStage] = []


class MovedChange(BaseModel):
    """Entries of one `step` were written together. `reverts` is an index into `changes`."""

    step: Large
    at: Moment
    via: Literal["account", "table", "visitor", "command"]
    action: Annotated[str, Field(pattern="^[a-z_]{1,40}$")]
    reason: Note = ""
    before: Facts | None = None
    after: Facts | None = None
    sheet: uuid.UUID | None = None
    deal: ClientId | None = None
    player: Large | None = None
    reverts: Large | None = None


class MovedDay(BaseModel):
    format: Literal["hosnobe-match-day"]
    version: Literal[1, 2]
    season: Name
    settings: MovedSeason | None = None
    date: Annotated[datetime.date, AfterValidator(_in_our_time)]
    starts_at: Annotated[datetime.time, AfterValidator(_without_zone)] | None = None
    venue: Label = ""
    round_count: Number
    deals_per_round: Annotated[int, Field(ge=1, le=360)]
    table_count: Number | None = None
    results_held: bool = False
    fee_cents: Annotated[Cents, SINCE_2] = 0
    currency: Literal["EUR", "CHF"] = "EUR"
    club_cents: Annotated[int, Field(ge=-MOST_CENTS, le=MOST_CENTS), SINCE_2] = 0
    fee_payments: Annotated[list[MovedFeePayment], Field(max_length=9999), SINCE_2] = []
    prizes: Annotated[list[MovedPrize], Field(max_length=999), SINCE_2] = []
    players: list[MovedPlayer]
    attendances: list[MovedAttendance] = []
    rounds: list[MovedRound] = []
    adjustments: list[MovedAdjustment] = []
    changes: list[MovedChange] = []

    @property
    def stages(self) -> list[MovedStage]:
        return self.settings.stages if self.settings else []

    @property
    def is_tournament(self) -> bool:
        return self.settings is not None and self.settings.kind == "tournament"

    @property
    def sheets(self) -> list[tuple[MovedRound, MovedTable, MovedSheet]]:
        return [(one, table, sheet) for one in self.rounds for table in one.tables for sheet in table.sheets]


def is_day_file(data: bytes) -> bool:
    return data[:100].removeprefix(_BYTE_ORDER_MARK).lstrip().startswith(b"{")


def read_day(data: bytes) -> MovedDay:
    require_size(data)
    try:
        return MovedDay.model_validate_json(data.removeprefix(_BYTE_ORDER_MARK))
    except ValidationError as error:
        raise BadFile(_cause(error.errors()[0])) from None


def damaged(where: str) -> str:
    sentence = _("The file is damaged or was edited (%(where)s). Save the match day afresh on the laptop.")
    return sentence % {"where": where[:100]}


def _cause(first_error: Any) -> str:
    where = first_error["loc"]
    if where in ((), ("format",)):
        return _("This is not the file of a match day, or not all of it. Save it afresh on the laptop.")
    if where == ("version",) and isinstance(first_error["input"], int) and first_error["input"] > VERSION:
        return _("This file comes from a newer release of hosnobe. Update this site first.")
    return damaged(".".join(map(str, where)))
