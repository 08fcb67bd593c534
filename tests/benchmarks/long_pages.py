"""A tally of 5,000 games, and the preview of a list of 3,000 players. Both are timed inside the process."""

import json
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tests.servers import Site

GAMES, GAMES_AN_EVENING, LISTED = 5000, 10, 3000
FRIENDS = ("Anna", "Bert", "Cilli", "Dora", "Emil", "Franz", "Gerda")


def milliseconds(client, path):
    start = time.perf_counter()
    assert client.get(path).status_code == 200
    return 1000 * (time.perf_counter() - start)


def time_tally():
    from django.db import transaction
    from django.test import Client

    from tests.regulars.playing import finished_game, regulars_of

    regulars, random, client = (
        regulars_of(*FRIENDS, stake_cents=50),
        Random(31),
        Client(HTTP_HOST="localhost"),
    )
    with transaction.atomic():
        for number in range(GAMES, 0, -1):
            finished_game(regulars, *random.sample(FRIENDS, 5), days_ago=7 * (number // GAMES_AN_EVENING))
    client.get("/rules/")
    first, after_a_game = milliseconds(client, regulars.get_absolute_url()), []
    for _ in range(9):
        finished_game(regulars, *random.sample(FRIENDS, 5))
        after_a_game.append(milliseconds(client, regulars.get_absolute_url()))
    print(
        json.dumps({"Tally, first load of the evening": first, "Tally, after a game": median(after_a_game)})
    )


def time_preview():
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from league.demo.names import invented_names
    from tests.factories import SeasonFactory, UserFactory

    client, names = Client(HTTP_HOST="localhost"), invented_names(LISTED, Random(31))
    client.force_login(UserFactory(admin=True))
    rows = "".join(f"{rank};{name};90;{2500 - rank // 10}\n" for rank, (name, _) in enumerate(names, start=1))
    file = SimpleUploadedFile("list.csv", f"Platz;Name;Spiele;Punkte\n{rows}".encode())
    preview = client.post(f"/organise/seasons/{SeasonFactory().slug}/import/", {"files": file}).url
    print(json.dumps({"Preview of the list": median(milliseconds(client, preview) for _ in range(3))}))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for step in ("time_preview", "time_tally"):
            code = f"from tests.benchmarks import long_pages; long_pages.{step}()"
            for work, figure in json.loads(Site(Path(folder, step)).python(code)).items():
                print(f"{work}: {figure:.0f} ms", flush=True)
