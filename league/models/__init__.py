from league.models.log import Change, ImportedFile, ListLayout, Objection
from league.models.match_days import (
    Adjustment,
    Attendance,
    LotPlace,
    MatchDay,
    Placement,
    Round,
    Table,
    TableCard,
)
from league.models.money import FeePayment, Prize, Settlement
from league.models.players import Category, Club, Player
from league.models.seasons import Membership, Season, Stage, StageRuling
from league.models.sheets import Deal, Sheet, Stint
from league.models.site import Attempt, Revision, SeasonRevision, SiteSettings

__all__ = [
    "Adjustment",
    "Attempt",
    "Attendance",
    "Category",
    "Change",
    "Club",
    "Deal",
    "FeePayment",
    "ImportedFile",
    "ListLayout",
    "LotPlace",
    "MatchDay",
    "Membership",
    "Objection",
    "Placement",
    "Player",
    "Prize",
    "Revision",
    "Round",
    "Season",
    "SeasonRevision",
    "Settlement",
    "Sheet",
    "SiteSettings",
    "Stage",
    "StageRuling",
    "Stint",
    "Table",
    "TableCard",
]
