from characters.actions import losses, magic, spells
from characters.models.losses import DueLoss
from characters.models.magic import Prayer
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
    magic.pray(cast.owner, priest, "Regn")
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


ROUTES = [
    Route("characters:magic", PLAYERS, student),
    Route("characters:cast", EDITORS, mage, post={"key": "sleep"}),
    Route("characters:starting_spells", EDITORS, apprentice, post={"spells": ["sleep"]}),
    Route("characters:provide_spell", GM, mage, post={"key": "web"}),
    Route("characters:withdraw_spell", GM, student, post={"key": "hold_door"}),
    Route("characters:study_spell", EDITORS, student, post={"key": "hold_door"}),
    Route("characters:pray", EDITORS, priest, post={"wish": "Regn"}),
    Route("characters:grant_prayer", GM, praying, post=prayer),
    Route("characters:drop_prayer", EDITORS, praying, post=prayer),
    Route("characters:turn_evil", EDITORS, priest, post={}),
    Route("characters:use_ability", EDITORS, raging, post={"key": "rage"}),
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
