from characters.losses import actions as losses
from characters.magic import prayers, spells
from characters.models import Character
from characters.models.losses import DueLoss
from characters.models.magic import Prayer
from sessions.play.casting import cast_effect
from tests.characters.casters import give_rage, make_mage, make_priest
from tests.permissions.walk import EDITORS, GM, PLAYERS, Route, character


def mage(cast):
    return [make_mage(cast).pk]


def apprentice(cast):
    return [make_mage(cast, spells=()).pk]


def student(cast):
    mage = make_mage(cast)
    spells.provide_spell(cast.gm, mage, "hold_door")
    return [mage.pk]


def priest(cast):
    return [make_priest(cast).pk]


def praying(cast):
    priest = make_priest(cast)
    prayers.pray(cast.owner, priest, "Regn")
    return [priest.pk]


def prayer(cast):
    return {"prayer": Prayer.objects.get().pk, "grade": 1}


def lapsed(cast):
    priest = make_priest(cast)
    losses.lapse(cast.gm, priest, losses.NOTHING)
    return [priest.pk]


def drained(cast):
    losses.drain(cast.gm, cast.character, losses.BY_PLAYER)
    return character(cast)


def raging(cast):
    give_rage(cast)
    return character(cast)


def having_cast(cast):
    cast.set_options(hero_points=True)
    mage = make_mage(cast)
    cast_effect(cast.owner, mage.uid, "light")
    return [mage.pk]


def at_table(make):
    return lambda cast: [cast.campaign.pk, Character.objects.get(pk=make(cast)[0]).uid]


ROUTES = [
    Route("table:magic", PLAYERS, student),
    Route("table:cast", EDITORS, at_table(mage), post={"key": "sleep"}),
    Route("characters:starting_spells", EDITORS, apprentice, post={"spells": ["sleep"]}),
    Route("characters:provide_spell", GM, mage, post={"key": "web"}),
    Route("characters:withdraw_spell", GM, student, post={"key": "hold_door"}),
    Route("table:study_spell", EDITORS, at_table(student), post={"key": "hold_door"}),
    Route("characters:pray", EDITORS, priest, post={"wish": "Regn"}),
    Route("characters:grant_prayer", GM, praying, post=prayer),
    Route("characters:drop_prayer", EDITORS, praying, post=prayer),
    Route("table:turn_evil", EDITORS, at_table(priest), post={}),
    Route("table:regain_effect_points", EDITORS, at_table(having_cast), post={}),
    Route("table:use_ability", EDITORS, at_table(raging), post={"key": "rage"}),
    Route("characters:losses", EDITORS, drained),
    Route("characters:drain", GM, character, post={"what": "by_chance"}),
    Route("characters:lapse", GM, priest, post={"what": "turning"}),
    Route("characters:atone", GM, lapsed, post={}),
    Route(
        "characters:choose_loss",
        EDITORS,
        drained,
        post=lambda cast: {"due": DueLoss.objects.get().pk, "what": "attribute:strength"},
    ),
]
