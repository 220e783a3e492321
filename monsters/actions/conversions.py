"""Drafts from a paste or an upload: nothing reaches the bestiary until all that is chosen does."""

from collections.abc import Collection, Sequence

from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from monsters.access import conversion_of, saved_monsters
from monsters.actions.bestiary import check_room, counted, log
from monsters.conversion import ConvertedMonster
from monsters.from_conversion import adopt
from monsters.models import Conversion, Monster
from rules.text import Refused, Text


def start_conversion(
    actor: Member, source: str, converted: Sequence[ConvertedMonster], token: FormToken = None
) -> Conversion:
    """Those with a name that the bestiary already has start unticked."""
    drafts = []
    # The slow part comes before the lock, so that play goes on meanwhile.
    for monster in converted:
        block, remarks = adopt(monster)
        drafts.append(Monster(original=monster.original).hold(block, actor.campaign.book, remarks))
    with gm_change(actor, token) as changing:
        check_room(changing, len(drafts))
        conversion = Conversion.objects.create(campaign=changing.campaign, source=source)
        known = set(saved_monsters(changing.actor).values_list("name_sv", flat=True))
        for draft in drafts:
            draft.campaign, draft.conversion, draft.keep = (
                changing.campaign,
                conversion,
                draft.name_sv not in known,
            )
        Monster.objects.bulk_create(drafts, batch_size=500)
        log(
            changing,
            LogKind.CONVERSION,
            Text("Read {what} from {source}", "Läste {what} från {source}"),
            what=counted(drafts),
            source=source,
        )
        return conversion


def choose_drafts(actor: Member, conversion_id: int, among: Collection[int], kept: Collection[int]) -> None:
    """Of the drafts `among`, tick those in `kept` and untick the rest."""
    with gm_change(actor) as changing:
        _tick(conversion_of(changing.actor, conversion_id), among, kept)


def _tick(conversion: Conversion, among: Collection[int], kept: Collection[int]) -> None:
    drafts = conversion.drafts.filter(pk__in=among)
    drafts.filter(pk__in=kept).update(keep=True)
    drafts.exclude(pk__in=kept).update(keep=False)


def finish_conversion(
    actor: Member,
    conversion_id: int,
    among: Collection[int] = (),
    kept: Collection[int] = (),
    token: FormToken = None,
) -> LogEntry:
    """Make a last choice, as `choose_drafts` does, then save all that are ticked and drop the rest."""
    with gm_change(actor, token) as changing:
        conversion = conversion_of(changing.actor, conversion_id)
        _tick(conversion, among, kept)
        ticked = conversion.drafts.filter(keep=True)
        if not (names := list(ticked.only("name_en", "name_sv", "conversion"))):
            raise Refused(
                Text("Tick at least one monster to save.", "Kryssa för minst ett monster att spara.")
            )
        ticked.update(conversion=None)
        conversion.delete()
        return log(
            changing,
            LogKind.CONVERSION,
            Text("Saved {what} in the bestiary", "Sparade {what} i bestiariet"),
            what=counted(names),
        )


def discard_conversion(actor: Member, conversion_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        conversion = conversion_of(changing.actor, conversion_id)
        conversion.delete()
        text = Text("Discarded the conversion of {source}", "Slängde konverteringen av {source}")
        return log(changing, LogKind.CONVERSION, text, source=conversion.source)
