"""The shapes of what anyone may read. Points are whole or end in .5, and names are the public ones."""

import datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field

Points = int | float


class Problem(BaseModel):
    code: str
    seat: int | None
    message: str


class Refusal(BaseModel):
    errors: list[Problem]


class Category(BaseModel):
    id: int
    name: str


class SeasonEntry(BaseModel):
    slug: str
    name: str
    starts_on: datetime.date
    closed: bool
    invented: bool = Field(description="Demo data: nobody played these games.")


class Seasons(BaseModel):
    seasons: list[SeasonEntry]


class DayEntry(BaseModel):
    id: int
    number: int = Field(description="In the season's order of play, from 1.")
    date: datetime.date
    venue: str
    results_held: bool = Field(description="While true, the day's results are in no answer.")


class Days(BaseModel):
    days: list[DayEntry]


class Season(SeasonEntry):
    kind: str = Field(description="`league` or `tournament`.")
    rules: str
    options: dict[str, Any]
    game_limit: int
    limit_per: str = Field(description="`season` or `match_day`.")
    best_days: int | None
    place_points: list[Points]
    tie_breaks: list[str]
    club_best: int
    categories: list[Category]


class SheetEntry(BaseModel):
    id: UUID
    round: int = Field(description="As the pages number it. 0 for a side game or a play-off.")
    order: int = Field(description="Its round's place in the order of play, from 1, counting those too.")
    table: int
    position: int = Field(description="Among the sheets of its table, from 1.")
    deals: int
    finished: bool


class Day(DayEntry):
    sheets: list[SheetEntry]


class StageRow(BaseModel):
    stage: str
    rank: int | None
    games: int
    points: Points
    decided_by: str | None


class Row(BaseModel):
    rank: int | None = Field(description="Null for a player who has no game, penalty or bonus yet.")
    player: int
    name: str
    club: str | None
    games: int
    points: Points = Field(description="In a tournament, those of `stage`.")
    stage: str | None = Field(description="In a tournament, the name of the last stage reached.")
    stages: list[StageRow] = Field(description="In a tournament, the result in each stage that was reached.")
    average: float | None = Field(description="Points a game to two decimals, without penalties and bonuses.")
    knocks: int
    hosn: int
    feuer: int
    knock_points: Points
    extra_points: Points = Field(description="The organiser's penalties and bonuses.")
    best_sheet: Points
    uncounted_games: int
    movement: int | None = Field(description="Ranks gained since the match day before the last.")
    decided_by: str | None = Field(
        description="`play_off`, `lot` or one of `tie_breaks`, where it broke a tie."
    )
    dropped_days: list[int]
    has_totals_only: bool = Field(description="Knocks, Hosn and Feuer are unknown for some of the games.")


class Standings(BaseModel):
    rows: list[Row]


class ClubRow(BaseModel):
    rank: int | None = Field(description="Null while none of the club's players has a rank.")
    name: str
    points: Points
    movement: int | None
    players: list[int] = Field(description="Those whose points count, best first.")


class ClubStandings(BaseModel):
    rows: list[ClubRow]


class Member(BaseModel):
    id: int
    name: str
    club: str | None
    categories: list[int]


class Members(BaseModel):
    players: list[Member]


class Player(BaseModel):
    id: int = Field(description="For a player who was merged into another, that one's id.")
    name: str
    seasons: list[str] = Field(description="Slugs, newest first.")


class Seat(BaseModel):
    name: str
    status: Literal["playing", "swimming", "out"]
    tokens: int | None
    points: Points | None
    place: int | None


class Stint(BaseModel):
    """One player's run of deals in one seat."""

    player: int | None = Field(description="Null for a guest or a filler.")
    name: str
    seat: int
    first_deal: int
    last_deal: int | None
    games: int
    points: Points | None
    place: int | None


class Deal(BaseModel):
    """The lists of hands, values and kinds go by seat; the other lists hold seats."""

    number: int
    hands: list[str | None]
    values: list[Points | None]
    kinds: list[Literal["suit", "triple", "hosn", "feuer"] | None]
    knocker: int | Literal["unknown"] | None
    bonus: Points
    paid: list[int]
    places: list[int] | None = Field(None, description="By seat, for a game that was entered as its places.")
    dealer: int | None
    counted: bool = Field(description="False if a correction has put the deal after the sheet's end.")
    ignored: list[int] = Field(description="Out since a correction, so the hand takes no part.")
    absent: list[int] = Field(description="In since a correction, but without a hand.")
    corrected: bool


class Sheet(BaseModel):
    sheet: UUID
    season: str | None
    day: int | None
    rules: str
    options: dict[str, Any]
    finished: bool
    ended_early: bool
    confirmed: bool
    totals_only: bool
    dealer: int | None
    players: list[Seat]
    stints: list[Stint]
    deals: list[Deal]
