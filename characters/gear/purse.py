"""Coins that come and go without the shop."""

from collections.abc import Sequence

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.advancement import ledger
from characters.loaders import characters_of
from characters.models import Character, Currency
from characters.models.gear import StartingGold
from characters.vitals.history import record
from rolls.actions import throw
from rules.gear import money
from rules.text import Refused, Text

GAVE = Text("{giver} gave {what} to {recipient}", "{giver} gav {what} till {recipient}")


def has_had_starting_gold(character: Character) -> bool:
    return character.starting_gold.filter(void=False).exists()


def roll_starting_gold(
    actor: Member, character: Character, faces: Sequence[int] = (), token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        if has_had_starting_gold(character):
            raise Refused(Text("Starting gold is rolled only once.", "Startpengarna slås bara en gång."))
        thrown = throw(changing, money.STARTING_GOLD, faces)
        copper = thrown.total * money.GOLD.worth
        text = Text(
            "{name} rolled {amount} in starting gold ({roll})",
            "{name} slog fram {amount} i startpengar ({roll})",
        )
        text = text.format(name=character.name, amount=money.written(copper), roll=thrown.text)
        entry = _post(changing, character, LogKind.STARTING_GOLD, text, copper)
        thrown.keep(entry, "starting_gold")
        StartingGold.objects.create(creature=character, entry=entry)
        return entry


def pay(
    actor: Member, character: Character, copper: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    """For a bed, a bribe or a ferry."""
    with change(actor, token) as changing:
        character = load(changing, character)
        text = Text("{name} paid {amount}", "{name} betalade {amount}")
        text = text.format(name=character.name, amount=at_least_a_copper(copper))
        return _post(changing, character, LogKind.PAYMENT, text, -copper, reason, Undo.AUTHOR)


def give_coins(
    actor: Member,
    character: Character,
    recipient_id: int,
    copper: int,
    reason: str = "",
    token: FormToken = None,
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        recipient = recipient_for(changing, character, recipient_id)
        text = GAVE.format(giver=character.name, what=at_least_a_copper(copper), recipient=recipient.name)
        both = [character, recipient]
        entry = record(
            changing, both, LogKind.COINS_GIVEN, text, reason=reason, undo=Undo.GM, same_sheet=True
        )
        ledger.post(character, entry, Currency.COPPER, -copper)
        ledger.post(recipient, entry, Currency.COPPER, copper)
        return entry


def recipient_for(changing: CampaignChange, giver: Character, recipient_id: int) -> Character:
    """Without the need for approval, a player could make characters just to hand over their gold."""
    if not giver.approved:
        reason = Text(
            "{name} can give nothing away until the GM has approved the character.",
            "{name} kan inte ge bort något förrän SL har godkänt figuren.",
        )
        raise Refused(reason.format(name=giver.name))
    if recipient := characters_of(changing.campaign).exclude(pk=giver.pk).filter(pk=recipient_id).first():
        return recipient
    raise Refused(Text("Choose another character in the party.", "Välj en annan figur i sällskapet."))


def adjust_purse(
    actor: Member, character: Character, copper: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    """The GM gives coins, or with a negative amount takes them."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        text = Text("{name} received {amount}", "{name} fick {amount}")
        if copper < 0:
            text = Text("{name} lost {amount}", "{name} blev av med {amount}")
        text = text.format(name=character.name, amount=at_least_a_copper(abs(copper)))
        return _post(changing, character, LogKind.COINS, text, copper, reason)


def set_purse(
    actor: Member, character: Character, copper: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    """As from a paper sheet, so it takes the place of starting gold."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        text = Text(
            "Set the purse of {name} to {new} (it held {old})",
            "Ändrade börsen för {name} till {new} (den innehöll {old})",
        )
        text = text.format(
            name=character.name, new=money.written(copper), old=money.written(character.copper)
        )
        entry = _post(changing, character, LogKind.COINS, text, copper - character.copper, reason)
        if not has_had_starting_gold(character):
            StartingGold.objects.create(creature=character, entry=entry)
        return entry


def fill_purse(changing: CampaignChange, character: Character, copper: int) -> None:
    """With what the paper shows, in place of starting gold."""
    text = Text("{name} arrived with {amount}", "{name} kom med {amount}")
    entry = _post(
        changing,
        character,
        LogKind.COINS,
        text.format(name=character.name, amount=money.written(copper)),
        copper,
    )
    StartingGold.objects.create(creature=character, entry=entry)


def at_least_a_copper(copper: int) -> Text:
    """The amount in words, or a refusal."""
    if copper < 1:
        raise Refused(Text("The amount must be at least 1 cp.", "Beloppet ska vara minst 1 kp."))
    return money.written(copper)


def _post(
    changing: CampaignChange,
    character: Character,
    kind: LogKind,
    text: Text,
    copper: int,
    reason: str = "",
    undo: Undo = Undo.GM,
) -> LogEntry:
    entry = record(changing, character, kind, text, reason=reason, undo=undo, same_sheet=True)
    ledger.post(character, entry, Currency.COPPER, copper)
    return entry
