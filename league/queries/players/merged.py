from league.models import Player


def as_today(player_id: int) -> Player:
    """Whom an id in the log means now, after any merge."""
    player = Player.objects.get(pk=player_id)
    return player.merged_into or player
