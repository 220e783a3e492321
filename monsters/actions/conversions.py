"""Drafts from a paste or an upload: nothing reaches the bestiary until all that is chosen does."""

from collections.abc import Collection, Sequence

from django.db import connection, transaction

from campaign.access import require_gm
from campaign.change import FormToken, gm_change
from campaign.models import Campaign, LogEntry, LogKind, Member
from campaign.quotas import Meter
from common.heavy_work import report_progress
from monsters.access import conversion_of, saved_monsters
from monsters.actions.bestiary import check_room, counted, log
from monsters.conversion import ConvertedMonster
from monsters.from_conversion import adopt
from monsters.models import Conversion, Monster
from monsters.remarks import stored_remarks
from rules.text import Refused, Text

_DRAFTS_AT_ONCE = 100


def start_conversion(
    actor: Member, source: str, converted: Sequence[ConvertedMonster], token: FormToken = None
) -> Conversion:
    """Those with a name that the bestiary already has start unticked."""
    require_gm(actor)
    known, meter = set(saved_monsters(actor).values_list("name_sv", flat=True)), Meter()
    with transaction.atomic():
        # The drafts are made and stored before the lock is taken, so that play goes on meanwhile.
        conversion = Conversion.objects.create(campaign_id=actor.campaign_id, source=source)
        for start in range(0, len(converted), _DRAFTS_AT_ONCE):
            drafts = [
                _draft(each, conversion, actor.campaign, known)
                for each in converted[start : start + _DRAFTS_AT_ONCE]
            ]
            with meter.running():
                Monster.objects.bulk_create(drafts)
            report_progress(start + len(drafts), len(converted))
        connection.check_constraints()  # Or they would be checked at the commit, under the lock.
        what = counted(list(conversion.drafts.only("name_en", "name_sv", "conversion")))
        with gm_change(actor, token) as changing:
            check_room(changing, 0)
            changing.require_room(meter.bytes)
            text = Text("Read {what} from {source}", "Läste {what} från {source}")
            log(changing, LogKind.CONVERSION, text, what=what, source=source)
    return conversion


def _draft(monster: ConvertedMonster, conversion: Conversion, campaign: Campaign, known: set[str]) -> Monster:
    block, remarks = adopt(monster)
    draft = Monster(original=monster.original, campaign=campaign, conversion=conversion)
    draft.hold(block, campaign.book, remarks)
    draft.keep = draft.name_sv not in known
    return draft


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
        for first in conversion.drafts.order_by("id")[:1]:  # It has carried what was said of the whole file.
            first.stored_remarks = stored_remarks(
                each for each in first.remarks if each.field != "passed_over"
            )
            first.save(update_fields=["stored_remarks"])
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
