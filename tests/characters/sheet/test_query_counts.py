import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.creation import actions as creation
from characters.undo.reversals import undo_entry
from characters.vitals import rests, wounds
from tests.cast import ASLAUG, client_of


def live_a_little(cast, character):
    cast.give(fp=3, fate=1, to=character)
    cast.buy("stamina", character=character)
    wounds.record_damage(cast.gm, character, 1)
    rests.rest(cast.gm)
    undo_entry(cast.gm, character, cast.buy("life", "defence", character=character).pk)


def query_counts(cast, who):
    client = client_of(who)
    urls = ["/", cast.campaign.get_absolute_url(), reverse("campaign:members", args=[cast.campaign.pk])]
    urls += [
        reverse(f"characters:{page}", args=[cast.character.pk]) for page in ("sheet", "improve", "history")
    ]
    urls += [reverse("home:log", args=[cast.campaign.pk])] if who.is_gm else []
    counts = {}
    for url in urls:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        counts[url] = len(queries)
    return counts


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_no_page_asks_the_database_more_as_characters_and_history_grow(cast, who):
    cast.set_options(hero_points=True)
    live_a_little(cast, cast.character)
    few = query_counts(cast, getattr(cast, who))

    for player in (cast.owner, cast.other, cast.seat("Cecilia")):
        live_a_little(cast, creation.create_character(player, player.name, ASLAUG, archetype="priest"))
        live_a_little(cast, cast.character)

    assert query_counts(cast, getattr(cast, who)) == few
