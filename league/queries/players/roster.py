from collections import defaultdict
from collections.abc import Iterable

from league.basics.names import are_similar, same_key, sort_key
from league.models import Player


def members_by_name() -> list[Player]:
    """The league's players who can still be seated."""
    players = Player.objects.members().filter(anonymised=False).select_related("club")
    return sorted(players, key=lambda player: sort_key(player.full_name))


class Roster:
    """Finds the league's players by a typed name, with one query for any number of names."""

    def __init__(self, players: Iterable[Player] | None = None) -> None:
        self.players: list[Player] = []
        self._by_full_name: dict[str, Player] = {}
        self._by_name: defaultdict[str, list[Player]] = defaultdict(list)
        for player in members_by_name() if players is None else players:
            self.add(player)

    def add(self, player: Player) -> None:
        self.players.append(player)
        self._by_full_name[same_key(player.full_name)] = player
        self._by_name[same_key(player.name)].append(player)

    def named(self, name: str) -> list[Player]:
        """More than one means that the name needs its addition."""
        exact = self._by_full_name.get(same_key(name))
        return [exact] if exact else self._by_name.get(same_key(name), [])

    def similar_to(self, name: str) -> list[Player]:
        return [player for player in self.players if are_similar(name, player.name)]
