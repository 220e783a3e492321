"""An adventure at the table: its places, live text, traps, tables and story."""

import pytest
from django.urls import reverse

from adventures.actions import loot, mapping, running, stocking, tapping, traps
from adventures.at_table import running_for, steps_on_traps
from characters.vitals import rests
from dunkel.verify import discrepancies
from home.undoing import undo_whole
from journal.actions.quests import set_quest
from journal.actions.sharing import reveal_page
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from journal.models import Page
from monsters.actions.encounters import invent_npc
from rules.play.traps import TrapRule, trap_effects
from sessions.models import GameSession
from sessions.play import gm_overrides, moves, torches, trials
from sessions.wrap_up.actions import open_rewards, undo_wrap_up
from sessions.wrap_up.recap import add_note, suggested_recap
from tests.adventures.tower import Tower, import_markdown, line_of, shown_loot
from tests.cast import client_of, refusal, text_of
from tests.exchange.api.bots import Bot
from tests.journal.desk import Desk
from tests.maps.dungeon import Dungeon, metres
from tests.sessions.steps import page, settle


@pytest.fixture
def tower(evening):
    evening.dice.extend([4, 4])  # The life of its two vättar.
    return Tower(evening.gm)


def table_of(member):
    return page(member, reverse("table:table", args=[member.campaign_id]))


def buttons(member, row):
    found = page(member, row.get_absolute_url()).css("article button[name=tap]")
    return {each.text(): each.attributes["value"] for each in found}


def test_the_way_on_is_where_the_text_leads_or_else_the_next_place(evening, tower):
    def ways_on(place):
        running.open_place(evening.gm, place.pk, arrives=True)
        return [each.title for each in running_for(evening.gm).ways_on]

    assert [ways_on(each) for each in (tower.gate, tower.hall)] == [["Källaren"], ["Källaren"]]
    assert tower.visited == ["Porten", "Vakthallen"]
    assert ways_on(tower.cellar) == []


def test_looking_ahead_ticks_nothing_off_and_tells_the_players_nothing(evening, tower):
    before = table_of(evening.anna).css_first("main").text()
    running.open_place(evening.gm, tower.cellar.pk)
    assert (tower.current, tower.visited) == (tower.cellar, [])
    assert table_of(evening.anna).css_first("main").text() == before


def test_showing_a_place_gives_what_is_read_aloud_and_no_notes(evening, tower):
    running.show_place(evening.gm, tower.gate.pk)
    seen = table_of(evening.anna).html + page(evening.anna, tower.gate.page.get_absolute_url()).html
    assert "En port av svart ek" in seen
    assert "rostigt" not in seen
    assert "Korptornet" not in seen


def test_only_a_gm_gets_buttons_in_a_page_and_they_are_stored_on_saving(cast):
    row = Desk(cast).write("Brunnen", "Klättra SG 12 eller 1t6.", "Reflex DC 14, 2d6 sp. Rykten.")
    assert Page.objects.get(pk=row.pk).cues["Reflex DC 14"] == ["test", "save.reflex", 14]
    assert list(buttons(cast.gm, row)) == ["Klättra SG 12", "1t6", "Reflex DC 14", "2d6 sp", "Rykten"]
    assert buttons(cast.owner, row) == {}


def test_a_tap_asks_for_the_test_against_a_secret_dc(evening, tower):
    tapping.tap(evening.gm, tower.gate.page_id, "cue:Leta SG 20")
    [roll] = evening.waiting()
    assert (roll.label.en, roll.dc) == ("Search", 20)
    assert Bot(evening.anna).get(f"rolls/{roll.pk}")["dc"] is None


def test_a_tap_hands_out_coins(evening, cast, tower):
    evening.rolling([2, 5], tapping.tap, evening.gm, tower.gate.page_id, "cue:2t6 sp")
    assert cast.fresh().copper == 70


def test_a_tap_on_an_encounters_name_starts_the_fight(evening, cast, tower):
    button = buttons(evening.gm, tower.hall.page)["Bakhållet"]
    evening.rolling([15, 3], tapping.tap, evening.gm, tower.hall.page_id, button)
    assert len(evening.seen_by(evening.gm).in_fight()) == 3


def test_a_tap_on_words_that_are_gone_does_nothing(evening, tower):
    assert "has changed" in refusal(tapping.tap, evening.gm, tower.gate.page_id, "cue:Leta SG 5")


@pytest.mark.parametrize(
    ("label", "is_open"), [("Roll one for all to see", True), ("Roll one of these", False)]
)
def test_a_list_is_rolled_with_its_dice_and_the_tables_that_it_names(evening, cast, label, is_open):
    create_page(cast.gm, Draft("Humör", "table", "- sura\n- hungriga"), Sharing("gm"))
    row = create_page(
        cast.gm, Draft("Hemliga möten", text="1. Inget\n2. 1t4 [[Humör]] vargar"), Sharing("gm")
    )
    evening.rolling([2, 3, 2], tapping.tap, cast.gm, row.pk, buttons(cast.gm, row)[label])
    assert "3 hungriga vargar" in table_of(cast.gm).text()
    assert ("3 hungriga vargar" in table_of(cast.owner).text()) == is_open
    assert "Hemliga möten" not in table_of(cast.owner).html


def test_a_table_that_is_made_later_becomes_a_button_where_it_is_named(cast):
    row = Desk(cast).write("Skogen", "Slå på Skogsmöten.")
    assert buttons(cast.gm, row) == {}
    create_page(cast.gm, Draft("Skogsmöten", "table", "- En älg\n- En huldra"), Sharing("gm"))
    assert list(buttons(cast.gm, row)) == ["Skogsmöten"]


def test_a_fumble_offers_its_table_to_the_gm_alone(evening):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe()
    evening.fight(tyra, troll)
    evening.attack(tyra, troll, 1)
    offers = (table_of(each).css("[value='table:fumbles']") for each in (evening.gm, evening.anna))
    assert list(map(bool, offers)) == [True, False]


def test_one_tap_makes_a_named_npc_with_a_face_and_a_motive(cast):
    made = [invent_npc(cast.gm) for _ in range(3)]
    assert len({each.name for each in made}) == 3
    assert all(each.is_npc and each.emblem and each.notes for each in made)


def test_a_box_is_ticked_by_its_words_even_after_another_is_added(cast):
    desk = Desk(cast)
    row = desk.write("Packning", "- [ ] Rep\n- [ ] Olja", by=cast.owner)
    box = page(cast.owner, row.get_absolute_url()).css("button.box")[1].attributes["value"]
    desk.edit(row, text="- [ ] Bröd\n" + row.text)
    desk.post(cast.owner, "journal:tick", row.pk, box=box)
    row.refresh_from_db()
    assert row.text == "- [ ] Bröd\n- [ ] Rep\n- [x] Olja"
    assert not page(cast.other, row.get_absolute_url()).css("button.box")


@pytest.mark.parametrize("name", ["Bakhållet", "Kistan", "En fallgrop"])
def test_a_link_written_before_what_it_means_leaves_its_namesake_in_another_adventure(evening, tower, name):
    gm = evening.gm
    [place] = import_markdown(gm, f"## Kojan\nVid larm: [[{name}]]").places.all()
    evening.dice.append(4)
    own = {
        "Bakhållet": lambda: (
            f"encounter:{stocking.add_encounter(gm, place.pk, name=name, monsters='vätte').pk}"
        ),
        "Kistan": lambda: f"hoard:{stocking.put_hoard(gm, place.pk, None, name, '5 gp').pk}",
        "En fallgrop": lambda: f"trap:{stocking.put_trap(gm, place.pk, None, name, TrapRule()).pk}",
    }[name]()
    assert place.page.links.get().target == own
    assert tower.hall.page.links.get().target == f"encounter:{tower.ambush.pk}"


def test_a_trap_may_ask_for_fortitude(evening, tower):
    tyra = evening.hero()
    needle = TrapRule(damage="1t6", dc=12, by_fortitude=True, half_on_save=True)
    trap = stocking.put_trap(evening.gm, tower.gate.pk, None, "En nål", needle)
    evening.rolling([4], traps.spring_trap, evening.gm, trap.pk, [tyra.uid])
    assert (evening.answer(15).label.en, evening.health(tyra)[1]) == ("Fortitude", 5 - 4 // 2)


@pytest.mark.parametrize("row", ["Dörren leder till [[Källaren]]", "Han ljuger: Upptäcka SG 15"])
def test_a_list_of_the_gms_secrets_cannot_be_told_to_all_by_a_slip(cast, row):
    notes = create_page(cast.gm, Draft("Hallen", text="Kallt.", gm_text=f"- Inget\n- {row}"), Sharing("all"))
    offered = [each for each in buttons(cast.gm, notes) if each.startswith("Roll one")]
    assert offered == ["Roll one of these"]


def test_a_sprung_trap_hurts_and_an_undo_sets_it_again(evening, tower):
    tyra = evening.hero()
    entry = evening.rolling([3], traps.spring_trap, evening.gm, tower.pit.pk, [tyra.uid])
    tower.pit.refresh_from_db()
    assert (evening.health(tyra)[1], tower.pit.state) == (5 - 3, "sprung")
    undo_whole(evening.gm, entry.pk)
    tower.pit.refresh_from_db()
    assert (evening.health(tyra)[1], tower.pit.state) == (5, "armed")


@pytest.mark.parametrize(("effect", "condition"), [("power.net", "Caught in a net"), ("sleep", "Asleep")])
def test_a_trap_lets_its_effect_loose(evening, tower, effect, condition):
    tyra = evening.hero()
    trap = stocking.put_trap(evening.gm, tower.gate.pk, None, "Snaran", TrapRule(effect=effect))
    traps.spring_trap(evening.gm, trap.pk, [tyra.uid])
    evening.answer(2)
    assert evening.conditions(tyra) == [condition]


@pytest.mark.parametrize("effect", ["Sömn!", "no_such_effect"])
def test_a_trap_with_an_unknown_effect_is_refused(cast, tower, effect):
    reply = Bot(cast.gm).send("POST", f"places/{tower.gate.pk}/traps", {"name": "Grop", "effect": effect})
    assert (400 < reply.status_code < 500, "effect" in reply.text) == (True, True)


def test_a_trap_that_waits_for_a_save_is_told_by_its_name(evening, tower):
    trap = stocking.put_trap(evening.gm, tower.gate.pk, None, "En pil", TrapRule(damage="1t6", dc=12))
    evening.rolling([5], traps.spring_trap, evening.gm, trap.pk, [evening.hero().uid])
    told = table_of(evening.gm).css_first(".event .told").text()
    assert ("En pil catches Tyra" in told, "rolls 5" in told) == (True, False)


def test_every_effect_that_a_trap_may_have_can_be_sprung(cast):
    gate = Tower(cast.gm).gate
    trap = gate.traps.get()
    for effect in trap_effects(cast.campaign.book):
        stocking.put_trap(cast.gm, None, trap.pk, "Runan", TrapRule(effect=effect))
        undo_whole(cast.gm, traps.spring_trap(cast.gm, trap.pk, [cast.character.uid]).pk)
    assert list(discrepancies(cast.campaign)) == []


class TestOnAMap:
    @pytest.fixture
    def dungeon(self, evening, tower):
        made = Dungeon(evening, at=(1.5, 3.5))
        mapping.put_spot(evening.gm, made.id, metres(4.5, 3.5), trap_id=tower.pit.pk)
        return made

    def walk(self, dungeon, x, y):
        return moves.move(dungeon.anna, dungeon.id, dungeon.tyra.uid, metres(x, y), hazard=mapping.walk)

    def test_a_shown_page_does_not_cover_a_map_that_the_gm_opens(self, dungeon, tower):
        running.show_place(dungeon.gm, tower.gate.pk)
        url = reverse("table:table", args=[dungeon.gm.campaign_id])
        covered = [
            "En port av svart ek" in page(member, url + query).css_first("#stage").text()
            for member, query in ((dungeon.gm, ""), (dungeon.gm, f"?map={dungeon.id}"), (dungeon.anna, ""))
        ]
        assert covered == [True, False, True]

    def test_both_sides_are_told_when_no_fog_has_been_lifted(self, dungeon):
        def hints():
            return [
                table_of(each).css_first(".hint").attributes["data-idle"]
                for each in (dungeon.gm, dungeon.anna)
            ]

        dungeon.change(fog="hand")
        dungeon.fog("all", covers=True)
        assert hints() == [
            "The players see nothing until you lift the fog.",
            "The GM has not lifted the fog yet.",
        ]
        dungeon.fog("room", (3.5, 3.5))
        assert not any(hints())

    def test_a_trap_stops_the_move_and_asks_the_gm(self, dungeon):
        assert "Wait for the GM" in self.walk(dungeon, 6.5, 3.5).warning.en
        assert dungeon.square_of(dungeon.tyra) == (4.5, 3.5)
        assert [(each.name, each.trap) for each in steps_on_traps(dungeon.gm)] == [("Tyra", "En fallgrop")]
        assert "steps on a trap" in table_of(dungeon.gm).text()
        assert "fallgrop" not in table_of(dungeon.anna).html

    def test_the_way_that_is_shown_beforehand_gives_no_trap_away(self, dungeon, tower):
        def way():
            address = f"maps/{dungeon.id}/pieces/{dungeon.tyra.uid}/way?x=9.75&y=5.25"
            return Bot(dungeon.anna).get(address)

        with_it = way()
        mapping.remove_spot(dungeon.gm, dungeon.id, tower.gate.pk, tower.pit.pk)
        assert way() == with_it

    def test_a_trap_that_is_found_stops_nobody(self, dungeon, tower):
        traps.set_trap_state(dungeon.gm, tower.pit.pk, "found")
        self.walk(dungeon, 6.5, 3.5)
        assert dungeon.square_of(dungeon.tyra) == (6.5, 3.5)

    @pytest.mark.parametrize(("face", "is_offered"), [(14, False), (15, True)])
    def test_a_good_search_beside_it_offers_the_gm_to_reveal_it(self, evening, dungeon, face, is_offered):
        self.walk(dungeon, 3.5, 3.5)
        evening.rolling([face], trials.roll_test, dungeon.anna, dungeon.tyra.uid, "action.search")
        assert ("Reveal the trap" in table_of(dungeon.gm).text()) == is_offered

    def test_the_current_place_follows_the_party(self, dungeon, tower):
        mapping.put_spot(dungeon.gm, dungeon.id, metres(3, 2), place_id=tower.gate.pk)
        mapping.put_spot(dungeon.gm, dungeon.id, metres(14, 5), place_id=tower.cellar.pk)
        self.walk(dungeon, 2.5, 5.5)
        assert tower.current == tower.gate
        dungeon.door()
        for x in 6.5, 9.5, 12.5:
            self.walk(dungeon, x, 3.5)
        assert (tower.current, tower.visited) == (tower.cellar, ["Porten", "Källaren"])


def test_the_recap_tells_what_the_party_saw_and_the_gms_notes(evening, cast, tower):
    gm, tyra = evening.gm, evening.hero(using=["dagger"])
    vatte, lurker = evening.foe("Vätte", life=1), evening.foe("Smygaren")
    running.show_place(gm, tower.hall.pk)
    running.open_place(gm, tower.cellar.pk, arrives=True)
    evening.fight(tyra, vatte)
    evening.attack(tyra, vatte, 20, 2, 2)
    loot.end_fight(gm)
    gm_overrides.set_values(gm, lurker.uid, life=-10)
    card = shown_loot(gm, "Nipper")
    loot.claim(evening.anna, card.pk, line_of(card).pk, tyra.uid)
    add_note(gm, "De lovade att *återvända*.")
    gm_overrides.set_values(gm, cast.character.uid, condition="dead")

    lines = [each for each in suggested_recap(GameSession(campaign=cast.campaign)).split("\n") if each]
    assert lines[:2] == ["### Vakthallen", "Further on:"]
    assert lines[2].startswith("- A perfect roll: Tyra")
    assert lines[3:] == [
        "- The fight took one round. Vätte 1 fell",
        "- The party finds Dagger with a bone hilt",
        r"- De lovade att \*återvända\*.",
        "- Aslaug died",
    ]


def test_the_recap_puts_what_happened_under_the_place_where_it_did(evening, cast, tower):
    gm, tyra = evening.gm, evening.hero()
    running.show_place(gm, tower.gate.pk)
    dart = stocking.put_trap(gm, tower.gate.pk, None, "En pil", TrapRule(damage="1t6", dc=12))
    evening.rolling([5], traps.spring_trap, gm, dart.pk, [tyra.uid])
    evening.answer(19)
    for place, note in (tower.hall, "Ett"), (tower.cellar, "Två"), (tower.hall, ""), (tower.gate, "Tre"):
        running.open_place(gm, place.pk, arrives=True)
        if note:
            add_note(gm, note)
    running.open_place(gm, tower.cellar.pk, arrives=True)
    lines = [each for each in suggested_recap(GameSession(campaign=cast.campaign)).split("\n") if each]
    assert lines[:2] == ["### Porten", "- En pil catches Tyra. Tyra is unharmed"]
    assert lines[2:] == ["Further on:", "- Ett", "Further on:", "- Två", "### Porten", "- Tre"]
    assert not cast.campaign.log.seen_by(evening.anna).filter(text_sv__in=["Vakthallen", "Källaren"])


def test_the_recap_leaves_out_the_bookkeeping(evening, cast, tower):
    for place in tower.gate, tower.hall:
        running.show_place(cast.gm, place.pk)
    shown_loot(cast.gm, "7 gp")
    torches.light_torch(cast.gm, cast.character.uid)
    rests.new_day(cast.gm)
    assert suggested_recap(GameSession(campaign=cast.campaign)) == (
        "### Porten → Vakthallen\n\n- The party finds 7 gp\n- Day 2 dawned"
    )


def test_a_quest_that_is_shown_is_told_as_new(cast):
    quest = create_page(cast.gm, Draft("Klockan", "quest"), Sharing("gm"))
    assert reveal_page(cast.gm, quest).text.en == "A new quest: Klockan"
    assert reveal_page(cast.gm, quest).text.en == "The GM showed Klockan to everyone"


def test_a_quests_reward_is_offered_once_and_again_if_the_wrap_up_is_undone(cast):
    quest = create_page(cast.gm, Draft("Hämta klockan", "quest"), Sharing("all"))
    set_quest(cast.gm, quest.pk, reward=3)
    home = reverse("home:party", args=[cast.campaign.pk])
    assert "Hämta klockan" in page(cast.owner, home).css_first("#quests").text()
    assert not open_rewards(cast.campaign.pk)

    set_quest(cast.gm, quest.pk, state="done")
    form = reverse("sessions:wrap_up_unplanned", args=[cast.campaign.pk])
    assert "3 FP more to each for “Hämta klockan”" in text_of(client_of(cast.gm).get(form))
    session = settle(cast, cast.character, rewards={open_rewards(cast.campaign.pk).get().pk: True})
    assert (cast.fresh().build.points_received, list(open_rewards(cast.campaign.pk))) == (6 + 3, [])
    undo_wrap_up(cast.gm, session.pk)
    assert (cast.fresh().build.points_received, open_rewards(cast.campaign.pk).count()) == (6, 1)
    set_quest(cast.gm, quest.pk, state="failed")
    assert not open_rewards(cast.campaign.pk)
