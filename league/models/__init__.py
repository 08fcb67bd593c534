from league.models.log import Change, ImportedFile, Objection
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
from league.models.players import Category, Club, Player
from league.models.seasons import Membership, Season, Stage, StageRuling
from league.models.sheets import Deal, Sheet, Stint
from league.models.site import Attempt, Revision, SiteSettings

__all__ = [
    "Adjustment",
    "Attempt",
    "Attendance",
    "Category",
    "Change",
    "Club",
    "Deal",
    "ImportedFile",
    "LotPlace",
    "MatchDay",
    "Membership",
    "Objection",
    "Placement",
    "Player",
    "Revision",
    "Round",
    "Season",
    "Sheet",
    "SiteSettings",
    "Stage",
    "StageRuling",
    "Stint",
    "Table",
    "TableCard",
]
