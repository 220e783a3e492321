"""Who the heroes are, and what two evenings of play have done to them."""

from campaign.conflicts import version_of
from characters.advancement import awards
from characters.advancement.improvements import buy_improvement
from characters.creation import actions as creation
from characters.models import Character, Currency
from characters.sheet import texts
from characters.undo.reversals import undo_entry
from characters.vitals import rests, wounds
from dunkel.demo.table import Table, player_of
from rules.character.build import Choice
from rules.terms import ATTRIBUTES

# Background, personality and private notes, in the order of `Table.party`.
_LIVES = (
    (
        "Smeddotter från Järnbäraland. Hon bar sin fars sköld hem från slaget vid Vargvadet, och gick igen.",
        "Säger lite och menar allt. Går alltid först genom dörren.",
        "Fars baneman bar en lindorm på skölden. Säg inget till de andra än.",
    ),
    (
        "Tjuvskytt i kungens skogar, tills fogden lärde sig känna igen hans pilar.",
        "Skämtar när han är rädd, alltså nästan jämt.",
        "Skyldig krögaren i Mörkdalen tolv silver.",
    ),
    (
        "Lärling hos tornets siste trollkarl, som en höstnatt gick ner i källaren och inte kom upp.",
        "Nyfiken intill dumdristighet. Antecknar allt.",
        "Mästarens sista ord var inte ”spring”. De var ”mata den”.",
    ),
    (
        "Klostrets biodlare, utsänd för att ta reda på varför klockorna ringer av sig själva.",
        "Tålmodig, hungrig och omöjlig att skrämma före frukost.",
        "Klockorna ringer bara när Ärla är i närheten.",
    ),
)


def begin(table: Table) -> None:
    """What is settled before the first adventure."""
    for character, life in zip(table.party, _LIVES, strict=True):
        for which, text in zip(texts.TEXTS, life, strict=True):
            texts.write_text(player_of(character), character, which, text, version_of(""))
    _buy(table.scout, "stamina", "defence", "combat_value", "weapon_training:shortbow")
    _buy(table.scout, "action:hide", "action:spot")


def add(table: Table) -> None:
    gm, warrior, scout, mage, priest = table.gm, *table.party
    wounds.record_damage(gm, warrior, 4, "Vättens spjut")
    _award(table, 4, 2, "Drev bort vättarna från fårhagen")
    _buy(warrior, "stamina", "combat_value")
    slip = buy_improvement(player_of(scout), scout, Choice("action", "forge"))
    undo_entry(player_of(scout), scout, slip.pk)
    _buy(scout, "stamina", "save:reflex")
    _buy(mage, "stamina", "spell_point")
    _buy(priest, "stamina", "save:will")
    rests.new_day(gm)

    awards.spend_fate_point(player_of(scout), scout, "Klätterslaget i brunnen")
    wounds.record_damage(gm, warrior, table.fresh(warrior).vitals.stamina + 2, "Trollets klubba")
    wounds.record_damage(player_of(scout), scout, 2, "Föll ändå den sista biten")
    _award(table, 3, 0, "Lurade ut trollet i soluppgången")

    values = dict(zip(ATTRIBUTES, (1, 1, 1, -1, 0, 1), strict=True))
    points = {Currency.IMPROVEMENT: 6, Currency.FATE: 1}
    creation.enter_character(
        gm, "Tuva Fåraherde", values, points, guest_name="Gäst", archetype="warrior", is_new=True
    )


def _buy(character: Character, *codes: str) -> None:
    for code in codes:
        buy_improvement(player_of(character), character, Choice.parse(code))


def _award(table: Table, improvement: int, fate: int, reason: str) -> None:
    amounts = {Currency.IMPROVEMENT: improvement, Currency.FATE: fate}
    awards.award(table.gm, [character.pk for character in table.party], amounts, reason)
