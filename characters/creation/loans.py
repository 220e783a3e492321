"""Lending a character for an evening."""

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Role, Undo
from characters.access import Right, load
from characters.models import Character, LoanEnding
from characters.vitals.history import record
from rules.text import Refused, Text


def lend(actor: Member, character: Character, borrower_id: int, token: FormToken = None) -> LogEntry:
    """Until the running game session ends, or else the next."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        borrower = changing.campaign.members.filter(role=Role.PLAYER, pk=borrower_id).first()
        if not borrower or borrower == character.owner:
            raise Refused(
                Text("Choose another player in the campaign.", "Välj en annan spelare i kampanjen.")
            )
        text = Text("Lent {name} to", "Lånade ut {name} till")
        return _set_borrower(changing, character, borrower, text)


def take_back(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    """The owner, the borrower and the GM may all end a loan."""
    with change(actor, token) as changing:
        character = load(changing, character)
        if not character.borrower_id:
            raise Refused(
                Text("{name} is not on loan.", "{name} är inte utlånad.").format(name=character.name)
            )
        return end_loan(changing, character)


def end_loan(changing: CampaignChange, character: Character, undo: Undo = Undo.NOBODY) -> LogEntry:
    text = Text("The loan of {name} is over", "Lånet av {name} är slut")
    return _set_borrower(changing, character, None, text, undo)


def end_loans(changing: CampaignChange) -> list[LogEntry]:
    """The evening is over. The GM can undo each."""
    entries = []
    for character in Character.objects.filter(campaign=changing.campaign, borrower__isnull=False):
        ending = LoanEnding(character=character, borrower_id=character.borrower_id)
        ending.entry = end_loan(changing, character, Undo.GM)
        ending.save()
        entries.append(ending.entry)
    return entries


def _set_borrower(
    changing: CampaignChange,
    character: Character,
    borrower: Member | None,
    text: Text,
    undo: Undo = Undo.NOBODY,
) -> LogEntry:
    character.borrower = borrower
    character.save(update_fields=["borrower"])
    changing.notify("table")
    text = text.format(name=character.name)
    return record(changing, character, LogKind.LOAN, text, subject=borrower, undo=undo, same_sheet=True)
