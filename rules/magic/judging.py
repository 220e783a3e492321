"""What the table works out of an effect, a trait or a feat, and what is left to the GM. There is no third."""

from rules.magic.effects import Figures
from rules.magic.workings import NOTHING
from rules.monsters.block import Trait
from rules.tables.book import BOOK
from rules.tables.entries import Feat
from rules.text import NO_TEXT, Text

LEFT_TO_THE_GM = Text("Left to the GM", "SL avgör")
ALL_OF_IT = Text("All that it does.", "Hela verkan.")
THE_REST = Text(
    "All but the damage and powers that are rolled.", "Allt utom den skada och de krafter som slås."
)
_THE_STATE = Text("What “{state}” means.", "Vad ”{state}” innebär.")
_THE_COUNT = Text("What the number that is rolled is used for.", "Vad det slagna antalet används till.")
_THE_BONUS = Text("When the bonus counts: {when}.", "När justeringen gäller: {when}.")
_PLAYED_FEATS = [
    "dodge",
    "power_attack",
    "combat_expertise",
    "blind_fight",
    "improved_critical",
    "spell_focus",
    "spell_penetration",
    "extend",
    "empower",
    "maximise",
    "heighten",
]


def has_workings(way: Figures) -> bool:
    """Something follows from it at the table, besides a name among the conditions."""
    counts_itself = any(each.when != "judged" for each in way.bonuses) or (way.count and way.counts)
    ends = way.ends or way.dispels or way.cancels or way.stops or way.identifies
    return bool(way.damage or way.healing or way.helpless or way.does.acts or counts_itself or ends)


def left_to_the_gm(way: Figures, *, bonuses_too: bool = True) -> list[Text]:
    found = [way.judged] if way.judged else []
    if bonuses_too:
        found += [_THE_BONUS.format(when=each.only) for each in way.bonuses if each.when == "judged"]
    if way.judged:
        return found
    if way.condition and not (way.helpless or way.does.acts or way.bonuses):
        found.append(_THE_STATE.format(state=way.condition))
    if way.count and not way.counts:
        found.append(_THE_COUNT)
    return found or ([] if has_workings(way) or way.bonuses else [ALL_OF_IT])


def left_of_trait(trait: Trait) -> Text | None:
    if trait.judged:
        return trait.judged
    if trait.powers:
        return Text("When it is used.", "När det används.")
    is_a_mere_fact = trait.moment == "never"
    return ALL_OF_IT if trait.does == NOTHING and not is_a_mere_fact else None


def left_of_feat(feat: Feat) -> Text | None:
    """Of a campaign's own feat, only the bonuses are counted."""
    if feat.key in BOOK.feats and (feat.bonuses or feat.key in _PLAYED_FEATS):
        return None
    if not feat.bonuses:
        return ALL_OF_IT
    return Text("What a hero point makes of it.", "Vad ett hjältepoäng gör av det.") if feat.boost else None


def reminder(name: Text, judged: Text, description: Text = NO_TEXT) -> Text:
    """Where all of it is left to the GM, its `description` says what that is."""
    judged = Text.join([judged, description], " ") if judged == THE_REST else judged
    judged = description if description and judged == ALL_OF_IT else judged
    return Text.same("{heading} ({name}): {what}").format(name=name, heading=LEFT_TO_THE_GM, what=judged)
