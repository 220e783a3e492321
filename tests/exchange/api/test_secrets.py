"""What a member may not see is in no reply."""

from adventures.actions import loot, running
from characters.sheet import texts
from monsters.actions import bestiary, encounters
from rolls.models import Roll
from rules.text import Text
from sessions.play import chat, fights, trials
from tests.adventures.tower import Tower, give, shown_loot
from tests.exchange.api.bots import Bot, error_of
from tests.monsters.foes import block
from tests.permissions.test_every_operation import DESCRIBED


def everything_for(member, cast):
    """The reply to every reading operation, for every id that there is."""
    campaign, bot = cast.campaign, Bot(member)
    ids = {
        "character_id": [each.uid for each in campaign.creatures.all()],
        "creature_id": [each.uid for each in campaign.creatures.all()],
        "monster_id": campaign.monsters.values_list("pk", flat=True),
        "encounter_id": campaign.prepared_encounters.values_list("pk", flat=True),
        "session_id": campaign.game_sessions.values_list("pk", flat=True),
        "adventure_id": campaign.adventures.values_list("pk", flat=True),
        "page_id": campaign.pages.values_list("pk", flat=True),
        "map_id": campaign.maps.values_list("pk", flat=True),
        "roll_id": Roll.objects.values_list("pk", flat=True),
        "event_id": campaign.log.unfiltered().values_list("pk", flat=True)[:6],
    }
    replies = {}
    for method, path in DESCRIBED.values():
        if method == "GET" and not path.endswith(("offers", "wares", "picture", "way", "area", "file")):
            path = path.replace("{campaign_id}", str(campaign.pk))
            name = path.partition("{")[2].partition("}")[0]
            for each in [path.format(**{name: value}) for value in ids[name]] if name else [path]:
                replies[each] = bot.send("GET", each + "?limit=100").json()
    del replies["/me"]
    return replies


def found(replies):
    return {path: reply for path, reply in replies.items() if "error" not in reply}


def test_a_hidden_monsters_turn_changes_nothing_that_a_player_receives(evening, cast):
    lurker = evening.foe("Smygaren")
    evening.fight(lurker, cast.character, hidden=True)
    gm, anna = Bot(cast.gm), Bot(cast.owner)
    fight = gm.get("fight")
    assert [place["name"] for place in fight["order"] if place["acting"]] == [lurker.name]
    before = everything_for(cast.owner, cast)

    evening.rolling([12], gm.post, f"creatures/{lurker.uid}/test", key="action.hide")
    gm.post("fight/next-turn", turn=fight["turn"])

    after = everything_for(cast.owner, cast)
    assert "Smygaren" not in str(after)
    assert str(lurker.uid) not in str(list(after.values()))
    assert found(before).items() >= found(after).items()
    aimed = [
        anna.send("POST", f"creatures/{cast.character.uid}/attack", {"key": "x", "target_ids": [target]})
        for target in (lurker.uid, "00000000-0000-4000-8000-000000000000")
    ]
    assert error_of(aimed[0]) == (404, "not_found")
    assert aimed[0].content == aimed[1].content


def test_a_word_in_a_secret_reaches_only_those_whose_secret_it_is(cast):
    sort = bestiary.create_monster(cast.gm, block("Mörkerfursten"))
    bestiary.reveal(cast.gm, "drake", Text.same("Skuggan"), Text.same(""))
    encounters.add_monsters(cast.gm, encounters.create_encounter(cast.gm, "Bakhållet").pk, str(sort.pk), 1)
    trials.request_test(cast.gm, [cast.character.uid], "action.spot", audience="gm", reason="Fallgropen")
    texts.write_text(cast.owner, cast.character, "notes", "Ringtjuven", texts.version_of(""))
    chat.say(cast.other, "Myteriet", to_id=cast.owner.pk)
    for_gm, for_anna = {"Mörkerfursten", "Bakhållet", "Fallgropen", "drake"}, {"Ringtjuven", "Myteriet"}

    for member, own in (
        (cast.gm, for_gm),
        (cast.owner, for_anna),
        (cast.other, {"Myteriet"}),
        (cast.spectator, set()),
    ):
        seen = str(everything_for(member, cast))
        assert {word for word in for_gm | for_anna if word in seen} == own, member
        assert "Skuggan" in seen
        assert "Whispered" not in seen


def test_an_adventure_and_the_truth_about_things_are_the_gms_alone(cast):
    tower = Tower(cast.gm)
    running.show_place(cast.gm, tower.gate.pk)
    loot.find_hoard(cast.gm, tower.chest.pk)
    give(cast.gm, cast.character, "barrow_sword", in_hand=True)
    shown_loot(cast.gm, "Nipper")
    secrets = {"Korptornet", "Vakthallen", "rostigt", "fallgrop", "Kistan", "Bakhållet"}

    assert {word for word in secrets if word in str(everything_for(cast.gm, cast))} == secrets
    for member in cast.owner, cast.spectator:
        seen = str(everything_for(member, cast))
        assert {word for word in (*secrets, "barrow", "Nipper", "whetstone") if word in seen} == set()
        assert "En port av svart ek" in seen
        assert "Dagger with a bone hilt" in seen


def test_a_secret_dc_stays_secret_through_a_reroll(evening, cast):
    cast.give(fate=1)
    gm, anna, uid = Bot(cast.gm), Bot(cast.owner), cast.character.uid
    gm.post("test-requests", creature_ids=[uid], key="save.will", dc=17, dc_secret=True)
    [asked] = anna.get("waiting")["events"][0]["rolls"]
    path = f"rolls/{asked['id']}"
    assert gm.get(path)["odds"]

    first = evening.rolling([3], anna.post, f"{path}/answer")
    second = evening.rolling([19], anna.post, f"{path}/reroll", creature_id=uid, attempts=1)

    rolls = [asked, first["events"][0]["rolls"][0], second["events"][0]["rolls"][0], anna.get(path)]
    assert [(roll["dc"], roll["odds"]) for roll in rolls] == [(None, None)] * 4
    assert [(roll["total"], roll["success"]) for roll in rolls[1:3]] == [(2, False), (18, True)]
    told = [*second["events"], *anna.get("feed")["items"], *anna.get(f"characters/{uid}/history")["items"]]
    assert "17" not in str([(each["text"], each.get("results")) for each in told])
    assert (gm.get(path)["dc"], cast.fresh().fate_points) == (17, 0)


def test_a_player_learns_what_a_blow_did_but_not_a_monsters_numbers(evening, cast):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe()
    evening.rolling([20, 1], fights.start_fight, cast.gm, fights.Arrivals([tyra.uid, troll.uid]))
    anna = Bot(cast.owner)
    key = anna.get(f"creatures/{tyra.uid}")["attacks"][0]["key"]

    outcome = evening.rolling(
        [19, 3], anna.post, f"creatures/{tyra.uid}/attack", key=key, target_ids=[troll.uid]
    )

    hit, damage = outcome["events"][0]["rolls"]
    assert (hit["success"], hit["dc"], damage["total"]) == (True, None, 3)
    place = outcome["fight"]["order"][1]
    assert (place["initiative"], place["creatures"][0]["vitals"]) == (None, None)
    assert Bot(cast.gm).get("fight")["order"][1]["creatures"][0]["vitals"]["life"] == 17
