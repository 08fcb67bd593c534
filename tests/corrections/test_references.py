"""A new model or field fails here until merging, personal data, anonymising and moving a day know of it."""

from django.apps import apps
from django.db import models

from league.files import day_format
from league.models import Attendance, MatchDay, Membership, Player, Stage, StageRuling
from league.queries.corrections.mentions import TYPED_FIELDS
from league.queries.corrections.personal_data import SECTIONS
from league.queries.corrections.references import PLAYER_REFERENCES

MODELS = list(apps.get_app_config("league").get_models())

# The fields of a match day's rows that its file does not carry, apart from ids and the way to the parent.
NOT_MOVED = {
    # The receiving site orders its days and counts their rounds.
    "MatchDay": "position",
    "Round": "ordinal",
    # Keys stay on their site, as do accounts and what only friendly games or regulars have.
    # The rest is recounted.
    "Sheet": "position key watch_key started_by heard_at previous shared revision deal_count finished"
    " stake_cents",
    "Stint": "bonus_halves knocks hosn feuer place game_list won_swimming",
    # It is part of `knocker`.
    "Deal": "knocker_unknown",
    "Change": "revision user client_id",
}
# A placement is an entry of `MovedTable.players`. Cards hold keys, and an import notes its own files.
WITHOUT_A_FORMAT = {"Placement", "TableCard", "ImportedFile"}

# Texts and JSON that anonymising does not search, since nobody writes about a person in them.
NOT_ABOUT_PEOPLE = """
    Attempt.address Attempt.device Category.name Change.action Change.client_id Club.name Deal.client_id
    Deal.hands Deal.payers Deal.places
    ListLayout.headings ListLayout.roles ListLayout.uses
    ImportedFile.digest MatchDay.venue Revision.history Season.name Season.options
    Season.place_halves Season.preset Season.slug Season.tie_breaks Sheet.key Sheet.options Sheet.preset
    Sheet.watch_key SiteSettings.imprint SiteSettings.name SiteSettings.privacy_notice Stint.game_list
    Season.key Season.watch_key Stage.name TableCard.code TableCard.key
"""
# Anonymising overwrites these, or empties them.
OF_THE_PERSON = {"name", "addition", "short_name", "club", "categories"}


def fields_of(model):
    return {field.name for field in (*model._meta.fields, *model._meta.many_to_many)} - {"id"}


def belonging_to(model):
    found = {model}
    for relation in model._meta.related_objects:
        if relation.related_model is not model:
            found |= belonging_to(relation.related_model)
    return found


def test_every_reference_to_a_player_is_a_named_foreign_key():
    """Only those can a merge hand over. One without a name of its own would be missed."""
    pointing = {
        field
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model is Player
    }

    assert pointing == set(PLAYER_REFERENCES.values())
    assert {type(field) for field in pointing} == {models.ForeignKey}


def test_merging_knows_every_row_that_a_player_has_only_once():
    """It joins two check-ins or memberships, and refuses players who shared a sheet or a round."""
    unique = {
        name
        for name, field in PLAYER_REFERENCES.items()
        for constraint in field.model._meta.constraints
        if field.name in getattr(constraint, "fields", ())
    }

    assert unique == {"attendances", "memberships", "stints", "placements"}


def test_merging_anonymising_and_personal_data_know_every_field_that_describes_a_player():
    assert fields_of(Player) == OF_THE_PERSON | {"is_guest", "anonymised", "merged_into", "regulars"}
    assert fields_of(Membership) == {"season", "player", "club", "categories"}
    assert fields_of(Attendance) == {"match_day", "player", "keeps_score", "fixed_table", "ranked", "present"}


def test_personal_data_has_a_section_for_every_reference_to_a_player():
    assert set(SECTIONS) == set(PLAYER_REFERENCES)


def test_anonymising_searches_every_text_that_can_be_about_a_person():
    texts = {
        f"{model.__name__}.{field.name}"
        for model in MODELS
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not field.choices
        and model is not Player
    }
    searched = {f"{model.__name__}.{name}" for model, names in TYPED_FIELDS.items() for name in names}

    assert texts - searched == set(NOT_ABOUT_PEOPLE.split())


def test_a_tournaments_file_carries_every_field_of_its_stages():
    assert fields_of(Stage) - set(day_format.MovedStage.model_fields) == {"season"}
    assert fields_of(StageRuling) - set(day_format.MovedStageRuling.model_fields) == {"stage"}


def test_a_match_days_file_carries_every_field_that_is_not_meant_to_stay():
    own = belonging_to(MatchDay)
    forgotten = set()
    for model in own:
        name = model.__name__
        if name in WITHOUT_A_FORMAT:
            continue
        moved = getattr(day_format, "MovedDay" if model is MatchDay else f"Moved{name}")
        parents = {field.name for field in model._meta.fields if field.related_model in own}
        left = fields_of(model) - set(moved.model_fields) - parents - {"season"}
        forgotten |= {f"{name}.{field}" for field in left - set(NOT_MOVED.get(name, "").split())}

    assert forgotten == set()
