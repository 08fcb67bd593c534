from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.models import MatchDay


def hold_results(*, day: MatchDay, by: Actor) -> None:
    """Keeps the day's results from the public until the prize-giving."""
    with writing(by) as write:
        require_open(day.season)
        if MatchDay.objects.filter(pk=day.pk, results_held=False).update(results_held=True):
            write.log(ChangeKind.HOLD_RESULTS, season=day.season, after={"match_day": day.pk})


def release_results(*, day: MatchDay, by: Actor) -> None:
    """Also in a closed season: it changes no result."""
    with writing(by) as write:
        if MatchDay.objects.filter(pk=day.pk, results_held=True).update(results_held=False):
            write.log(ChangeKind.RELEASE_RESULTS, season=day.season, after={"match_day": day.pk})
