from characters.actions.shop import buy_item
from characters.actions.wounds import record_damage
from monsters.actions.encounters import create_npc
from rolls.models import Audience, Roll
from rules.play.lasting import Lasting
from rules.text import Text
from sessions.actions import answers, chat, fights, last_word, scenes, trials
from sessions.models import Fight
from tests.permissions.walk import EDITORS, GM, MEMBERS, PLAYERS, Route, campaign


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
    return Roll.objects.filter(stakes__creature=cast.character).last()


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
    last_word.set_values(cast.gm, monster(cast).uid, life=0, condition="dying")
    return aslaug(cast)


def with_shield(cast):
    buy_item(cast.gm, cast.character, "shields", "medium_shield", gift=True)
    return in_fight(cast)


def before_joining(cast):
    fights.start_fight(cast.gm, fights.Arrivals(ref="vatte"))
    return aslaug(cast)


def with_condition(cast):
    last_word.add_condition(cast.gm, party(cast), Lasting(Text.same("Blöt")))
    return [*aslaug(cast), cast.fresh().affected[0].pk]


def page_and_post(name, args, post):
    return [Route(name, GM, args), Route(name, GM, args, post)]


def fight_only(cast):
    return in_fight(cast)[:1]


ROUTES = [
    Route("sessions:table", MEMBERS, campaign),
    Route("sessions:table", MEMBERS, fight_only),
    Route("sessions:display", MEMBERS, campaign),
    Route("sessions:say", PLAYERS, campaign, {"text": "/r 2t6"}),
    Route("sessions:remove_message", EDITORS, message, {}),
    Route("sessions:put_message_back", EDITORS, message, {}),
    Route(
        "sessions:next_turn",
        EDITORS,
        fight_only,
        lambda cast: {"turn": Fight.objects.get().turn_mark(cast.gm)},
    ),
    Route("sessions:roll", EDITORS, aslaug, {"number": "save.will"}),
    Route("sessions:roll_damage", EDITORS, aslaug, {"dice": "1t4+2"}),
    Route(
        "sessions:attack",
        EDITORS,
        in_fight,
        lambda cast: {"routine": "melee/dagger/0/", "targets": monster(cast).uid},
    ),
    Route(
        "sessions:breathe", GM, lambda cast: at_monster(cast, "drake"), lambda cast: {"targets": party(cast)}
    ),
    Route("sessions:defend", EDITORS, in_fight, {}),
    Route(
        "sessions:expertise",
        EDITORS,
        lambda cast: in_fight(cast, "attribute:intelligence", "combat_value", "feat:combat_expertise"),
        {"amount": 1},
    ),
    Route(
        "sessions:dodge",
        EDITORS,
        lambda cast: in_fight(cast, "attribute:dexterity", "feat:dodge"),
        lambda cast: {"other": monster(cast).uid},
    ),
    Route("sessions:raise_shield", EDITORS, with_shield, {}),
    Route("sessions:borrow_feat", EDITORS, in_fight, {"feat": "power_attack"}),
    Route("sessions:cling", EDITORS, dying, {}),
    Route("sessions:wake", EDITORS, dying, {}),
    Route("sessions:first_aid", EDITORS, beside_the_dying, lambda cast: {"other": monster(cast).uid}),
    Route("sessions:delay", EDITORS, in_fight, {}),
    Route("sessions:join", EDITORS, before_joining, {}),
    Route("sessions:end_condition", EDITORS, with_condition, {}, refused=frozenset({"owner"})),
    Route("sessions:answer", EDITORS, asked, {}),
    Route("sessions:keep", EDITORS, lambda cast: asked(cast, 5, dc_secret=True), {}),
    Route("sessions:boost", EDITORS, lambda cast: asked(cast, 5), {}),
    Route(
        "sessions:reroll",
        EDITORS,
        lambda cast: asked(cast, 5),
        lambda cast: {"creature": party(cast), "attempts": 1},
    ),
    Route("sessions:decline", EDITORS, lambda cast: asked(cast, 5), {}),
    Route("sessions:start_session", GM, campaign, {}),
    Route("sessions:end_session", GM, lambda cast: [scenes.start_session(cast.gm).campaign_id], {}),
    Route("sessions:close_scene", GM, campaign, {}),
    Route("sessions:end_fight", GM, fight_only, {}),
    Route("sessions:flee", GM, fight_only, lambda cast: {"creatures": monster(cast).uid, "on": 1}),
    Route("sessions:hide", GM, at_monster, {"on": 1}),
    Route("sessions:remove", GM, at_monster, {}),
    Route("sessions:wound", GM, aslaug, {"amount": 1}),
    Route("sessions:offer", GM, lambda cast: asked(cast, audience=Audience.GM), {}),
    Route("sessions:undo", GM, lambda cast: [cast.campaign.pk, cast.give(fp=1).pk], {}),
    *page_and_post("sessions:start_fight", campaign, lambda cast: {"creatures": party(cast), "count": 1}),
    *page_and_post("sessions:reinforce", fight_only, {"ref": "troll", "count": 1}),
    *page_and_post(
        "sessions:request_test",
        campaign,
        lambda cast: {"creatures": party(cast), "number": "save.will", "audience": "all"},
    ),
    *page_and_post(
        "sessions:oppose",
        lambda cast: [create_npc(cast.gm, "vatte", "Snok").campaign_id],
        lambda cast: {
            "first": party(cast),
            "first_number": "action.hide",
            "second": monster(cast).uid,
            "second_number": "action.spot",
        },
    ),
    *page_and_post(
        "sessions:appraise",
        campaign,
        lambda cast: {"creature": party(cast), "what": "Ring", "value": "50", "dc": 10},
    ),
    *page_and_post(
        "sessions:endanger", campaign, lambda cast: {"creatures": party(cast), "what": "Eld", "damage": "1t4"}
    ),
    *page_and_post("sessions:fall", campaign, lambda cast: {"creatures": party(cast), "metres": 6}),
    *page_and_post(
        "sessions:add_condition", campaign, lambda cast: {"creatures": party(cast), "name": "Blöt", "unit": 1}
    ),
    *page_and_post("sessions:pass_time", campaign, {"amount": 2, "unit": 10}),
    *page_and_post("sessions:set_values", aslaug, {"life": 3}),
    *page_and_post("sessions:overrule", asked, {"success": "yes"}),
]
