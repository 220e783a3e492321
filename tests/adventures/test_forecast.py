"""Will they survive it?"""

from django.urls import reverse

from adventures.actions import stocking, traps, writing
from journal.actions.quests import set_quest
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from monsters.forecast import party_combatants
from rules.forecast.expedition import Leg, forecast_adventure
from rules.play.traps import TrapRule
from tests.adventures.tower import Tower
from tests.journal.desk import Desk
from tests.sessions.steps import page, words

UNSEEN = 999


def prospects(cast, *legs):
    return forecast_adventure(party_combatants(cast.gm), legs, cast.campaign.options)


def test_wounds_carry_from_place_to_place(cast):
    """Aslaug has 7 life, so it is the third dart of 3 that fells her."""
    dart = Leg(traps=[TrapRule(find_dc=UNSEEN, damage="3")])
    falls = [each.party_falls.share for each in prospects(cast, dart, dart, dart).legs]
    # A perfect search finds each dart, so all three strike (19/20)³ of the time.
    assert falls[:2] == [0, 0]
    assert abs(falls[2] - 0.95**3) < 0.05


def test_stamina_comes_back_only_where_a_rest_is_marked(evening, cast):
    cast.give(fp=6)
    evening.rolling([6], cast.buy, "stamina")
    whole = cast.fresh().vitals
    darts = [TrapRule(find_dc=UNSEEN, damage=str(whole.stamina))]
    assert whole.stamina >= whole.life
    tired, rested = (prospects(cast, Leg(traps=darts, rest=rest), Leg(traps=darts)) for rest in ("", "short"))
    assert tired.get_through.share < 0.2
    assert rested.get_through.share == 1


def test_the_page_leads_with_where_they_fall_and_tells_what_it_gives(cast):
    tower = Tower(cast.gm)
    traps.set_trap_state(cast.gm, tower.pit.pk, "found")
    tower.hall.encounters.clear()
    Desk(cast).edit(tower.hall.page, gm_text="[[Klockan]]")
    address = reverse("adventures:forecast", args=[cast.campaign.pk, tower.adventure.pk])
    assert words(page(cast.gm, address).css_first("#verdict")).startswith("Nothing that is left")

    set_quest(cast.gm, create_page(cast.gm, Draft("Klockan", "quest"), Sharing("gm")).pk, reward=4)
    stocking.add_encounter(cast.gm, tower.cellar.pk, monsters="3 vargar och en björn")
    writing.change_place(cast.gm, tower.hall.pk, rest="night")
    shown = page(cast.gm, address)
    assert words(shown.css_first("#verdict")) == "The party will probably fall, most likely at Källaren."
    # 1t6 gp in the chest, three pelts of 2 gp and one of 15.
    assert "4 FP to each" in words(shown.css_first("#gives"))
    assert "Dagger +1" in words(shown.css_first("#gives"))
    assert "24 gp 5 sp on average" in words(shown.css_first("#gives"))
