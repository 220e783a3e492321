"""Keeping what was read until the GM has chosen, and then making pages of it: all of them, or none."""

from collections.abc import Collection
from dataclasses import asdict

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from common.heavy_work import report_progress
from exchange.models import IncomingNotes, IncomingPage
from exchange.notes.reading import Notes
from journal.actions.writing import blank_page, save_page
from journal.drafts import Draft
from journal.links import Directory
from rules.text import Refused, Text

_NONE_TICKED = Text("Tick at least one page.", "Kryssa i minst en sida.")
_GONE = Text(
    "These notes are no longer waiting. Choose the files again.",
    "De här anteckningarna väntar inte längre. Välj filerna igen.",
)
_BROUGHT_ONE = Text("Brought in a secret page", "Läste in en hemlig sida")
_BROUGHT = Text("Brought in {count} secret pages", "Läste in {count} hemliga sidor")


def hold_notes(actor: Member, found: Notes, token: FormToken = None) -> IncomingNotes:
    """They take the place of any that the GM has waiting."""
    with gm_change(actor, token) as changing:
        changing.require_room()
        IncomingNotes.objects.filter(member=changing.actor).delete()
        left_out = sorted([str(entry.path), why.en, why.sv] for entry, why in found.left_out.items())
        notes = IncomingNotes.objects.create(member=changing.actor, left_out=left_out)
        for number, each in enumerate(found.pages):
            page = notes.pages.create(
                number=number,
                title=each.title,
                kind=each.kind,
                text=each.text,
                folder="/".join(each.note.path.parent.parts),
                links=each.links,
                missing_pictures=each.missing_pictures,
            )
            shown = each.open_pictures
            for caption, picture in each.pictures.items():
                page.pictures.create(caption=caption, gm_only=caption not in shown, **asdict(picture))
        return notes


def bring_in_notes(
    actor: Member, notes_id: int, numbers: Collection[int], token: FormToken = None
) -> LogEntry:
    with gm_change(actor, token) as changing:
        notes = _waiting(changing, notes_id)
        if not (chosen := list(notes.pages.filter(number__in=numbers))):
            raise Refused(_NONE_TICKED)
        _write(changing, chosen)
        notes.delete()
        changing.notify("journal", secret=True)
        text = _BROUGHT.format(count=len(chosen)) if chosen[1:] else _BROUGHT_ONE
        return changing.log(LogKind.JOURNAL, text, secret=True)


def discard_notes(actor: Member, notes_id: int, token: FormToken = None) -> None:
    with gm_change(actor, token) as changing:
        _waiting(changing, notes_id).delete()


def _waiting(changing: CampaignChange, notes_id: int) -> IncomingNotes:
    if not (notes := IncomingNotes.objects.filter(member=changing.actor, pk=notes_id).first()):
        raise Refused(_GONE)
    return notes


def _write(changing: CampaignChange, chosen: list[IncomingPage]) -> None:
    """A link to a note that is not chosen leads to what the campaign has of that name."""
    pages = {each.number: blank_page(changing, each.title, each.kind) for each in chosen}
    directory = Directory(changing.actor)
    for done, each in enumerate(chosen):
        report_progress(done, len(chosen))
        page = pages[each.number]
        meant = {name: f"page:{pages[number].pk}" for name, number in each.links.items() if number in pages}
        save_page(changing, page, Draft(each.title, each.kind, each.text), meant, directory)
        for picture in each.pictures.order_by("id").values("image", "width", "height", "caption", "gm_only"):
            page.pictures.create(**picture)
