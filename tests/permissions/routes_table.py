from campaign.actions import tvs
from campaign.models import Tv
from characters.gear.shop import buy_item
from characters.vitals.wounds import record_damage
from monsters.actions.encounters import create_npc
from rolls.models import Audience, Roll
from rules.magic.workings import Workings
from rules.play.conditions import condition
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.models import Fight
from sessions.play import answers, chat, fights, gm_overrides, scenes, trials
from tests.permissions.walk import ANYONE, EDITORS, GM, MEMBERS, PLAYERS, Route, campaign


def aslaug(cast):
    return [cast.campaign.pk, cast.character.uid]


def party(cast):
    return [str(cast.character.uid)]


def in_fight(cast, *improvements, foe="vatte"):
    """Aslaug, with a dagger and hero points, acts first against one monster."""
    cast.set_options(hero_points=True, dying=True)
    buy_item(cast.gm, cast.character, "weapons", "dagger", gift=True)
    if improvements:
        cast.give(fp=6)
        cast.buy(*improvements)
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid], ref=foe), players_roll=True)
    answers.overrule(cast.gm, latest_roll(cast).pk, total=99)
    return aslaug(cast)


def monster(cast):
    return cast.campaign.creatures.get(is_monster=True)


def at_monster(cast, foe="vatte"):
    in_fight(cast, foe=foe)
    return [cast.campaign.pk, monster(cast).uid]


def latest_roll(cast):
    return Roll.objects.filter(participants__creature=cast.character).last()


def message(cast):
    return [cast.campaign.pk, chat.say(cast.owner, "Hej").pk]


def asked(cast, face=None, **options):
    cast.set_options(hero_points=True)
    cast.give(fate=1)
    trials.request_test(cast.gm, party(cast), "save.will", dc=15, **options)
    if face:
        answers.answer(cast.gm, latest_roll(cast).pk, [face])
    return [cast.campaign.pk, latest_roll(cast).pk]


def dying(cast):
    cast.set_options(hero_points=True, dying=True)
    record_damage(cast.gm, cast.character, 7)
    answers.answer(cast.gm, latest_roll(cast).pk, [1])
    return aslaug(cast)


def beside_the_dying(cast):
    in_fight(cast)
    gm_overrides.set_values(cast.gm, monster(cast).uid, life=0, condition="dying")
    return aslaug(cast)


def with_shield(cast):
    buy_item(cast.gm, cast.character, "shields", "medium_shield", gift=True)
    return in_fight(cast)


def before_joining(cast):
    fights.start_fight(cast.gm, fights.Arrivals(ref="vatte"))
    return aslaug(cast)


def with_condition(cast):
    gm_overrides.add_condition(cast.gm, party(cast), EffectState(Text.same("Blöt")))
    return [*aslaug(cast), cast.fresh().affected[0].pk]


def stuck(cast):
    gm_overrides.add_condition(
        cast.gm, party(cast), condition("stuck", Text.same(""), None, None, helpless=False)
    )
    return aslaug(cast)


def charmed(cast):
    charm = EffectState(Text.same("Förhäxad"), "charm_person", does=Workings(charmed=True), dc=12)
    gm_overrides.add_condition(cast.gm, party(cast), charm)
    return [*aslaug(cast), cast.fresh().affected[0].pk]


def with_a_power(cast):
    return [*at_monster(cast, "nack"), 1]


def page_and_post(name, args, post):
    return [Route(name, GM, args), Route(name, GM, args, post)]


def fight_only(cast):
    return in_fight(cast)[:1]


def paired_tv(cast):
    tvs.pair(cast.gm, tvs.new_code("192.0.2.1")[1])
    return [cast.campaign.pk, Tv.objects.latest("pk").pk]


ROUTES = [
    Route("table:table", MEMBERS, campaign),
    Route("table:table", MEMBERS, fight_only),
    Route("table:display", MEMBERS, campaign),
    Route("table:find", MEMBERS, campaign),
    *page_and_post("table:pin_page", campaign, {}),
    Route("table:tv", ANYONE),
    Route("table:pair_tv", GM, campaign),
    Route("table:pair_tv", GM, campaign, lambda cast: {"code": tvs.new_code("192.0.2.1")[1]}),
    Route("table:unpair_tv", GM, paired_tv, {}),
    Route("table:take_down", GM, campaign, {}),
    Route("table:say", PLAYERS, campaign, {"text": "/r 2t6"}),
    Route("table:remove_message", EDITORS, message, {}),
    Route("table:put_message_back", EDITORS, message, {}),
    Route(
        "table:next_turn",
        EDITORS,
        fight_only,
        lambda cast: {"turn": Fight.objects.get().turn_mark(cast.gm)},
    ),
    Route("table:roll_test", EDITORS, aslaug, {"key": "save.will"}),
    Route("table:roll_damage", EDITORS, aslaug, {"dice": "1t4+2"}),
    Route(
        "table:attack",
        EDITORS,
        in_fight,
        lambda cast: {"key": "melee/dagger/0/", "target_ids": monster(cast).uid},
    ),
    Route(
        "table:breathe",
        GM,
        lambda cast: at_monster(cast, "drake"),
        lambda cast: {"target_ids": party(cast), "anyway": 1},
    ),
    Route("table:defend", EDITORS, in_fight, {}),
    Route(
        "table:use_expertise",
        EDITORS,
        lambda cast: in_fight(cast, "attribute:intelligence", "combat_value", "feat:combat_expertise"),
        {"amount": 1},
    ),
    Route(
        "table:dodge",
        EDITORS,
        lambda cast: in_fight(cast, "attribute:dexterity", "feat:dodge"),
        lambda cast: {"target_id": monster(cast).uid},
    ),
    Route("table:raise_shield", EDITORS, with_shield, {}),
    Route("table:borrow_feat", EDITORS, in_fight, {"key": "power_attack"}),
    Route("table:stabilise", EDITORS, dying, {}),
    Route("table:try_waking", EDITORS, dying, {}),
    Route("table:give_first_aid", EDITORS, beside_the_dying, lambda cast: {"target_id": monster(cast).uid}),
    *page_and_post(
        "table:arrange_first_aid",
        lambda cast: beside_the_dying(cast)[:1],
        lambda cast: {"creature_id": cast.character.uid, "target_id": monster(cast).uid},
    ),
    Route("table:break_free", EDITORS, stuck, {"key": "action.escape"}),
    Route("table:grant_new_save", GM, charmed, {}),
    *page_and_post("table:use_power", with_a_power, lambda cast: {"target_ids": party(cast)}),
    Route("table:delay", EDITORS, in_fight, {}),
    Route("table:join", EDITORS, before_joining, {}),
    Route("table:end_condition", EDITORS, with_condition, {}, refused=frozenset({"owner"})),
    Route("table:answer_roll", EDITORS, asked, {}),
    Route("table:keep_roll", EDITORS, lambda cast: asked(cast, 5, dc_secret=True), {}),
    Route("table:boost_roll", EDITORS, lambda cast: asked(cast, 5), {}),
    Route(
        "table:reroll",
        EDITORS,
        lambda cast: asked(cast, 5),
        lambda cast: {"creature_id": party(cast), "attempts": 1},
    ),
    Route("table:decline_reroll", EDITORS, lambda cast: asked(cast, 5), {}),
    Route("table:start_session", GM, campaign, {}),
    Route("table:end_session", GM, lambda cast: [scenes.start_session(cast.gm).campaign_id], {}),
    Route("table:close_scene", GM, campaign, {}),
    Route("table:end_fight", GM, fight_only, {}),
    Route("table:flee_together", GM, fight_only, lambda cast: {"creature_ids": monster(cast).uid}),
    Route("table:hide_creature", GM, at_monster, {}),
    Route("table:show_creature", GM, at_monster, {}),
    Route("table:flee", GM, at_monster, {}),
    Route("table:return_to_fight", GM, at_monster, {}),
    Route(
        "table:heal",
        GM,
        lambda cast: (record_damage(cast.gm, cast.character, 2), aslaug(cast))[1],
        {"amount": 1},
    ),
    Route("table:leave_fight", GM, at_monster, {}),
    Route("table:damage", GM, aslaug, {"amount": 1}),
    Route("table:offer_to_fate", GM, lambda cast: asked(cast, audience=Audience.GM), {}),
    Route("table:undo_event", GM, lambda cast: [cast.campaign.pk, cast.give(fp=1).pk], {}),
    *page_and_post("table:start_fight", campaign, lambda cast: {"creature_ids": party(cast), "count": 1}),
    *page_and_post("table:join_fight", fight_only, {"monster_id": "troll", "count": 1}),
    *page_and_post(
        "table:request_test",
        campaign,
        lambda cast: {"creature_ids": party(cast), "key": "save.will", "audience": "all"},
    ),
    *page_and_post(
        "table:oppose",
        lambda cast: [create_npc(cast.gm, "vatte", "Snok").campaign_id],
        lambda cast: {
            "first-creature_id": party(cast),
            "first-key": "action.hide",
            "second-creature_id": monster(cast).uid,
            "second-key": "action.spot",
        },
    ),
    *page_and_post(
        "table:appraise",
        campaign,
        lambda cast: {"creature_id": party(cast), "name": "Ring", "value": "50", "dc": 10},
    ),
    *page_and_post(
        "table:endanger", campaign, lambda cast: {"target_ids": party(cast), "name": "Eld", "damage": "1t4"}
    ),
    *page_and_post("table:fall", campaign, lambda cast: {"target_ids": party(cast), "metres": 6}),
    *page_and_post(
        "table:add_condition",
        campaign,
        lambda cast: {"creature_ids": party(cast), "name": "Blöt", "rounds_1": 1},
    ),
    *page_and_post("table:pass_time", campaign, {"rounds_0": 2, "rounds_1": 10}),
    *page_and_post("table:set_values", aslaug, {"life": 3}),
    *page_and_post("table:overrule_roll", asked, {"success": "True"}),
]
