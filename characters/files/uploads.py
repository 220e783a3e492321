"""A character file is uploaded, waits, and is approved or declined."""

from base64 import b64decode, b64encode
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import Campaign, LogEntry, LogKind, Member
from characters.adjustments.actions import MAX_ADJUSTMENTS
from characters.advancement import ledger
from characters.files.import_file import bring_in
from characters.files.pictures import portrait_from
from characters.gear.stacks import MAX_STACKS
from characters.models import Character
from characters.models.uploads import Upload
from rules import character_file
from rules.character_file import Portable
from rules.character_file.house_rules import entries_used
from rules.character_file.review import Review
from rules.reading.problems import at, within
from rules.tables import house
from rules.text import Refused, Text

MAX_WAITING = 10
MAX_EFFECT_BONUSES = 100_000  # So that life and stamina fit the database.


def upload_character(actor: Member, content: bytes, token: FormToken = None) -> Upload:
    claim = _checked(content)  # Slow, so before the campaign is locked.
    public = replace(claim, details=claim.details.model_copy(update={"private_notes": ""}))
    stored = character_file.write(public)
    character_file.read(stored)  # Written out in full, it may be past a limit.
    with change(actor, token) as changing:
        uploader = require_player(changing.actor)
        if uploader.uploads.count() >= MAX_WAITING:
            reason = Text(
                "You already have {limit} uploaded files. Remove one first.",
                "Du har redan {limit} uppladdade filer. Ta bort någon först.",
            )
            raise Refused(reason.format(limit=MAX_WAITING))
        changing.require_room()
        _log(changing, Text("Uploaded {name}", "Laddade upp {name}"), claim.name)
        return Upload.objects.create(
            campaign=changing.campaign,
            uploader=uploader,
            name=claim.name,
            content=stored,
            private_notes=claim.details.private_notes,
            ignored_keys=claim.ignored,
        )


def _checked(content: bytes) -> Portable:
    """All that could stop the approval is refused now, to the one who can mend it."""
    claim = character_file.read(content)
    details = claim.details
    points = {
        "points_received": claim.build.points_received,
        "fate_points": details.fate_points,
        "hero_points": details.hero_points,
    }
    for key, amount in points.items():
        if amount > ledger.MAX_POINTS:
            reason = Text("may be at most {limit} in a campaign.", "får vara högst {limit} i en kampanj.")
            raise Refused(at((key,), reason.format(limit=ledger.MAX_POINTS)))
    for key, rows, limit in (
        ("gear", claim.stacks, MAX_STACKS),
        ("bonuses", claim.build.bonuses, MAX_ADJUSTMENTS),
    ):
        if len(rows) > limit:
            reason = Text(
                "may have at most {limit} entries in a campaign.", "får ha högst {limit} poster i en kampanj."
            )
            raise Refused(at((key,), reason.format(limit=limit)))
    if sum(abs(each.amount) for row in details.running_effects for each in row.bonuses) > MAX_EFFECT_BONUSES:
        reason = Text(
            "their bonuses may come to at most {limit} in all.",
            "bonusarna får tillsammans vara högst {limit}.",
        )
        raise Refused(at(("running_effects",), reason.format(limit=MAX_EFFECT_BONUSES)))
    for table, key in entries_used(claim):
        if house.is_own(table, key):
            with within("house_rules", table, key):
                house.checked(claim.book, table, key, {})
    if not details.portrait:
        return claim
    with within("portrait"):
        image = portrait_from(b64decode(details.portrait))
    return replace(claim, details=details.model_copy(update={"portrait": b64encode(image).decode()}))


def review_of(upload: Upload, campaign: Campaign) -> Review:
    return Review(character_file.read(bytes(upload.content)), campaign.book, campaign.options)


def approve_upload(actor: Member, upload_id: int, token: FormToken = None) -> Character:
    with gm_change(actor, token) as changing:
        upload = _waiting(changing, upload_id)
        character = bring_in(
            changing, review_of(upload, changing.campaign), upload.uploader, upload.private_notes
        )
        changing.notify("uploads")
        upload.delete()
        return character


def decline_upload(actor: Member, upload_id: int, reason: str = "", token: FormToken = None) -> LogEntry:
    """It stays, with the reason, until its uploader removes it."""
    with gm_change(actor, token) as changing:
        upload = _waiting(changing, upload_id)
        upload.declined, upload.reason = True, reason
        upload.save(update_fields=["declined", "reason"])
        return _log(changing, Text("Declined {name}", "Avböjde {name}"), upload.name, reason)


def withdraw_upload(actor: Member, upload_id: int, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        upload = get_object_or_404(changing.campaign.uploads, pk=upload_id)
        if upload.uploader_id != changing.actor.pk:
            raise PermissionDenied
        upload.delete()
        return _log(
            changing,
            Text("Removed the uploaded file of {name}", "Tog bort den uppladdade filen med {name}"),
            upload.name,
        )


def _waiting(changing: CampaignChange, upload_id: int) -> Upload:
    current = changing.campaign.uploads.filter(pk=upload_id, declined=False).first()
    if not current:
        raise Refused(
            Text("That file no longer waits for an answer.", "Den filen väntar inte längre på svar.")
        )
    return current


def _log(changing: CampaignChange, text: Text, name: str, reason: str = "") -> LogEntry:
    changing.notify("party", "uploads")
    return changing.log(LogKind.UPLOAD, text.format(name=name), reason=reason)
