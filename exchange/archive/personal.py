"""One member's own export: what the pages would show them, asked of the same functions."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify
from django.utils.translation import gettext as _
from pydantic_core import to_json

from campaign.hidden import text_for
from campaign.models import Member
from campaign.snapshot import snapshot
from characters.access import CharacterAccess, Right, right_to
from characters.files.download import portable
from characters.loaders import characters_of
from characters.models import Character, PrivateNotes
from characters.models.uploads import Portrait
from characters.sheet.texts import read_text
from common.fields import MAX_ID
from common.markdown_text import escaped
from exchange.archive.chronicle import chronicle_markdown, document, heading
from exchange.archive.ledger import ledger_csv
from home.party import card_for
from journal.access import pages_of, pictures_of
from journal.drafts import Draft
from journal.links import Directory
from rules import character_file
from rules.text import Text
from sessions.play.feed import Card, RollLine, feed_for
from sessions.play.table_access import TableAccess

_Files = Iterator[tuple[str, bytes]]
_FEED_AT_ONCE = 1000


def export_own(actor: Member, file: IO[bytes]) -> None:
    with snapshot(actor) as member, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("chronicle.md", chronicle_markdown(member))
        archive.writestr("ledger.csv", ledger_csv(member))
        for files in (_characters(member), _journal(member), _shared(member), _private(member)):
            for name, content in files:
                archive.writestr(name, content)
        with archive.open("table.jsonl", "w", force_zip64=True) as lines:
            for card in _feed(member):
                lines.write(to_json(_card(card)) + b"\n")
            for each in () if member.viewed_by else member.earlier_whispers.all():
                earlier = Card(
                    0, "message", Text.same(each.text), each.by, each.said_at, whispered_to=each.to
                )
                lines.write(to_json(_card(earlier)) + b"\n")


def _named(number: int, name: str) -> str:
    return f"{number}-{slugify(name, allow_unicode=True)[:50]}".rstrip("-")


def _json(data: object) -> bytes:
    return to_json(data, indent=2)


def _characters(member: Member) -> _Files:
    for number, character in enumerate(characters_of(member.campaign, retired_too=True), 1):
        folder, right = f"characters/{_named(number, character.name)}", right_to(member, character)
        card = card_for(member, character)
        about = {"name": card.name, "player": card.player_name, "level": card.level, "state": card.state}
        yield (
            f"{folder}/sheet.json",
            _json(about | (_sheet(member, character) if right >= Right.READ else {})),
        )
        if right >= Right.READ:
            yield f"{folder}/history.json", _json(_history(member, character))
        if right >= Right.EDIT:
            yield (
                f"{folder}/character.json",
                character_file.write(portable(CharacterAccess(member, character))),
            )
        if portrait := Portrait.objects.filter(character=character).first():
            yield f"{folder}/portrait.webp", bytes(portrait.image)


def _sheet(member: Member, character: Character) -> dict[str, Any]:
    book = character.campaign.book
    return {
        "numbers": character_file.summary(character.sheet),
        "vitals": asdict(character.vitals),
        "gear": [{"name": str(item.label(book)), "quantity": item.quantity} for item in character.carried],
        "background": read_text(member, character, "background"),
        "personality": read_text(member, character, "personality"),
    }


def _history(member: Member, character: Character) -> list[dict[str, Any]]:
    entries = character.history.seen_by(member).select_related("actor__user", "subject__user", "reversal")
    return [
        {
            "at": each.created_at,
            "by": each.actor.name,
            "text": str(each),
            "reason": each.reason,
            "undone": each.is_reversed,
        }
        for each in entries.order_by("id").iterator()
    ]


def _journal(member: Member) -> _Files:
    directory = Directory(member)
    for number, page in enumerate(pages_of(member).iterator(), 1):
        name, seen = _named(number, page.title), Draft.of(page, directory)
        blocks = [heading(1, seen.title), seen.text]
        for place, picture in enumerate(pictures_of(member, page), 1):
            yield f"journal/{name}-{place}.webp", bytes(picture.image)
            blocks.append(f"![{escaped(picture.caption)}]({name}-{place}.webp)")
        if seen.gm_text:
            blocks += [heading(2, _("Only the GM")), seen.gm_text]
        yield f"journal/{name}.md", document(blocks)


def _shared(member: Member) -> _Files:
    campaign = member.campaign
    about = {
        "name": campaign.name,
        "description": text_for(member, campaign.description),
        "members": [
            {"name": each.name, "role": each.role} for each in campaign.members.select_related("user")
        ],
        "house_rules": list(campaign.house_rules.order_by("id").values("table", "key", "fields")),
        "monsters": [
            {"name": str(each.name), "description": str(each.description)}
            for each in campaign.revelations.all()
        ],
    }
    yield "campaign.json", _json(about)


def _private(member: Member) -> _Files:
    if member.viewed_by:
        return
    notes = PrivateNotes.objects.filter(author=member).order_by("id").values_list("character__name", "text")
    waiting = member.uploads.values_list("name", "private_notes")
    blocks = [block for name, text in (*notes, *waiting) if text for block in (heading(1, name), text)]
    if blocks:
        yield "private-notes.md", document(blocks)
    for number, upload in enumerate(member.uploads.all(), 1):
        yield f"uploads/{_named(number, upload.name)}.json", bytes(upload.content)


def _feed(member: Member) -> Iterator[Card]:
    """Newest first. Asking for what is before some entry keeps rolls that wait in their places."""
    before: int | None = MAX_ID
    while before:
        feed = feed_for(TableAccess(member), before, _FEED_AT_ONCE)
        yield from (card for card in feed.cards if not card.is_removed)
        before = feed.older


def _card(card: Card) -> dict[str, Any]:
    return {
        "at": card.at,
        "by": card.actor,
        "text": str(card.text),
        "reason": card.reason,
        "news": [str(each) for each in card.news],
        "whispered_to": card.whispered_to,
        "undone": card.is_reversed,
        "rolls": [_roll(line) for line in card.lines],
    }


def _roll(line: RollLine) -> dict[str, Any]:
    return {
        "name": str(line.name),
        "dice": str(line.dice),
        "faces": line.faces,
        "total": line.total,
        "dc": line.dc,
        "success": line.success,
    }
