"""Ways of fighting that last until a creature's next turn."""

from rules.character import choices
from rules.character.build import Bonus, Choice
from rules.character.prerequisites import lacks
from rules.magic.casts import PENETRATION_BONUS
from rules.play.effect_states import DODGE, PENETRATION, SHIELD_COVER, SHIELD_GUARD, EffectState
from rules.play.fighters import Fighter
from rules.text import Refused, Text

DEFENSIVE_ATTACK = -4
DEFENSIVE_DEFENCE = 2
DODGE_BONUS = 1
MAX_EXPERTISE = 5
BOOSTED_INITIATIVE = 4
DELAYED_INITIATIVE = 5


def defensively(boosted: bool = False) -> EffectState:
    name = Text("Fights defensively", "Strider defensivt")
    return _trade(name, "defensive", DEFENSIVE_ATTACK, DEFENSIVE_DEFENCE * (1 + boosted))


def most_expertise(fighter: Fighter) -> int:
    return min(MAX_EXPERTISE, fighter.sheet.combat_value.total) if fighter.has_feat("combat_expertise") else 0


def expertise(fighter: Fighter, amount: int, boosted: bool = False) -> EffectState:
    name = _feat_name(fighter, "combat_expertise")
    if not 0 < amount <= most_expertise(fighter):
        reason = Text("{feat} can take from 1 to {most}.", "{feat} kan vara från 1 till {most}.")
        raise Refused(reason.format(feat=name, most=most_expertise(fighter)))
    return _trade(name, "combat_expertise", -amount, amount * (1 + boosted))


def _trade(name: Text, key: str, attack: int, defence: int) -> EffectState:
    return EffectState(
        name, key, until="turn", bonuses=(Bonus("attack", attack, name), Bonus("defence", defence, name))
    )


def dodge(fighter: Fighter, foe: Fighter, boosted: bool = False) -> EffectState:
    """It stays on that foe until another is chosen. A boost lasts the fight, whoever the foe."""
    name = Text.join([_feat_name(fighter, "dodge"), foe.who.name], ": ")
    earlier = fighter.lasting(DODGE)
    amount = max(DODGE_BONUS * (1 + boosted), earlier.amount if earlier else 0)
    return EffectState(name, DODGE, until="fight", other=foe.who.uid, amount=amount)


def untrained_shield(fighter: Fighter) -> EffectState | None:
    """What the round's action makes of a shield that the fighter is not trained in."""
    build, book = fighter.sheet.build, fighter.sheet.book
    carried, in_hand = build.equipped("shields"), build.equipped("weapons")
    if not carried or not fighter.sheet.idle_shield or (in_hand and book.weapons[in_hand.key].hands == 2):
        return None
    shield = book.shields[carried.key]
    bonus = shield.bonus + carried.enchantment
    if shield.size == "medium":
        return EffectState(
            Text("Guards against one attack", "Parerar ett anfall"), SHIELD_GUARD, until="turn", amount=bonus
        )
    name = Text("In cover behind the shield", "I skydd bakom skölden")
    return EffectState(name, SHIELD_COVER, until="turn", amount=bonus)


def borrowable_feats(fighter: Fighter) -> list[Choice]:
    return fighter.sheet.feats_within_reach


def borrowed_feat(fighter: Fighter, target: str) -> EffectState:
    choice = Choice("feat", target)
    if choice not in borrowable_feats(fighter):
        raise Refused(Text("That feat cannot be borrowed.", "Det knepet går inte att låna."))
    name = Text("Borrows {feat}", "Lånar {feat}").format(feat=choices.name_of(choice, fighter.sheet.book))
    return EffectState(name, until="turn", feat=target)


def keener_penetration(fighter: Fighter) -> EffectState:
    return EffectState(_feat_name(fighter, PENETRATION), PENETRATION, until="fight", amount=PENETRATION_BONUS)


def _feat_name(fighter: Fighter, feat: str) -> Text:
    row = fighter.sheet.book.feats[feat]
    if not fighter.has_feat(feat):
        raise Refused(lacks(row))
    return row.name
