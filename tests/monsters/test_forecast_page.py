import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.change import gm_change
from characters.vitals.history import apply_vital_events, record
from monsters.actions import encounters
from monsters.forecast import foe_combatants, party_combatants
from rules.character.vitals import Event, Kind
from rules.forecast.omissions import left_out
from rules.forecast.outlook import forecast
from rules.text import Text
from tests.cast import client_of, text_of
from tests.characters.casters import make_mage, make_priest
from tests.monsters.foes import monster, texts, url


@pytest.fixture
def rat(cast):
    """It has 2 life and no attack, so one missile always fells it."""
    ref = str(monster(cast, "<i>Råtta</i>", stated={"life": 2}).pk)
    return encounters.add_monsters(cast.gm, None, ref, 1)


def leave(cast, character, condition):
    with gm_change(cast.gm) as changing:
        character = cast.fresh(character)
        entry = record(changing, character, "damage", Text.same(condition))
        apply_vital_events(character, entry, Event(Kind.SET_LIFE, 0))
        apply_vital_events(character, entry, Event(Kind.SET_CONDITION, key=condition))
    assert cast.fresh(character).vitals.condition == condition


def page(cast, encounter, **what_if):
    return client_of(cast.gm).get(url(cast, "forecast", encounter.pk), what_if)


def test_the_page_gives_the_odds_beside_the_books_and_names_what_is_left_out(cast, rat):
    make_mage(cast)
    response = page(cast, rat)
    assert texts(response, "#won .figure") == [">99% 99–100%"]
    assert texts(response, ".risks tbody tr:last-child .figure") == ["<1% 0–1%"] * 2
    assert "The party: 12 FP, 2 characters" in texts(response, "#by-points")[0]
    assert texts(response, "#unarmed") == ["Has no weapon or attack: Aslaug, Ärla, <i>Råtta</i> 1."]
    assert texts(response, "#left-out li")[0] == "Ärla: Light"
    assert "1000 fights were played" in texts(response, "#method")[0]
    assert "style=" not in text_of(response)


def test_what_if_someone_is_absent_or_the_party_has_rested(cast, rat):
    mage = make_mage(cast)
    leave(cast, mage, "unconscious")
    alone = {"absent": [cast.character.uid, "someone who has left"]}
    assert texts(page(cast, rat, **alone), "#won b") == ["<1%"]
    rested = page(cast, rat, **alone, rested="on")
    assert (texts(rested, "#won b"), texts(rested, ".risks tbody th")) == ([">99%"], ["Ärla"])
    assert "starts unhurt" in texts(rested, "#tactics")[0]


def test_without_foes_or_living_characters_the_page_says_what_is_missing(cast, rat):
    empty = encounters.create_encounter(cast.gm, "Tomt")
    assert texts(page(cast, empty), "#outlook") == ["Add a monster to get a forecast."]
    leave(cast, cast.character, "dead")
    assert texts(page(cast, rat), "#outlook") == ["A forecast needs a character to fight."]


def test_reading_the_sides_takes_as_many_queries_for_many_and_the_fights_take_none(cast, rat):
    def read():
        with CaptureQueriesContext(connection) as queries:
            sides = party_combatants(cast.gm), foe_combatants(cast.gm, rat)
        return sides, len(queries)

    _, for_few = read()
    make_mage(cast)
    make_priest(cast)
    encounters.add_monsters(cast.gm, rat.pk, "vatte_shaman", 3)
    (party, foes), for_many = read()
    assert for_many == for_few
    with CaptureQueriesContext(connection) as queries:
        assert len(forecast(party, foes, cast.campaign.options, fights=30).risks) == 3
        assert left_out(party + foes)
    assert len(queries) == 0


def test_the_encounters_page_links_to_the_forecast_without_waiting_for_it(cast, rat, monkeypatch):
    monkeypatch.setattr("rules.forecast.outlook.SimulatedFight", None)
    response = client_of(cast.gm).get(rat.get_absolute_url())
    assert texts(response, f'#forecast a[href="{url(cast, "forecast", rat.pk)}"]')


def test_a_player_gets_none_of_it(cast, rat):
    for member in cast.owner, cast.spectator:
        response = client_of(member).get(url(cast, "forecast", rat.pk))
        assert response.status_code == 403
        assert "Råtta" not in text_of(response)
