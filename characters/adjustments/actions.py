"""The GM's named bonuses and penalties."""

from campaign.change import FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.models import Character
from characters.models.adjustments import Adjustment, AdjustmentEnded
from characters.vitals.history import WAS_GIVEN, record
from rules.tables.book import Rulebook
from rules.tables.entries import MAX_BONUS
from rules.text import Refused, Text, signed

MAX_ADJUSTMENTS = 50


def _in_words(adjustment: Adjustment, book: Rulebook) -> Text:
    return Text.same("{label} ({number} {amount})").format(
        label=adjustment.label, number=book.numbers[adjustment.number], amount=signed(adjustment.amount)
    )


def add_adjustment(
    actor: Member, character: Character, number: str, amount: int, label: str, token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        book = changing.campaign.book
        if number not in book.numbers:
            raise Refused(Text("The sheet has no such number.", "Figurbladet har inget sådant värde."))
        if not 0 < abs(amount) <= MAX_BONUS:
            reason = Text(
                "Give an amount from −{n} to +{n}, but not 0.", "Ange från −{n} till +{n}, men inte 0."
            )
            raise Refused(reason.format(n=MAX_BONUS))
        if len(character.adjusted) >= MAX_ADJUSTMENTS:
            reason = Text(
                "A character may have {n} at a time. End one first.",
                "En figur kan ha {n} åt gången. Avsluta någon först.",
            )
            raise Refused(reason.format(n=MAX_ADJUSTMENTS))
        adjustment = Adjustment(creature=character, number=number, amount=amount, label=label)
        text = WAS_GIVEN.format(name=character.name, what=_in_words(adjustment, book))
        adjustment.entry = record(changing, character, LogKind.ADJUSTMENT, text, undo=Undo.GM)
        adjustment.save()
        return adjustment.entry


def end_adjustment(
    actor: Member, character: Character, adjustment_id: int, token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        adjustment = next((each for each in character.adjusted if each.pk == adjustment_id), None)
        if not adjustment:
            raise Refused(Text("It has already ended.", "Den har redan upphört."))
        text = Text("{what} ended for {name}", "{what} upphörde för {name}")
        text = text.format(name=character.name, what=_in_words(adjustment, changing.campaign.book))
        entry = record(changing, character, LogKind.ADJUSTMENT_ENDED, text, undo=Undo.GM)
        adjustment.undo()
        AdjustmentEnded.objects.create(entry=entry, adjustment=adjustment)
        return entry
