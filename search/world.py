"""Finding what the campaign is made of: pages, characters, things, monsters and house rules."""

from django.db.models import BooleanField, ExpressionWrapper
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.hidden import text_for
from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character, Item, PrivateNotes
from characters.sheet.texts import read_text
from house_rules.listing import HEADINGS, house_rules
from journal.access import all_pictures_of, pages_of
from journal.sight import LinkVisibility
from monsters.access import npcs_of, saved_monsters
from monsters.models import PROSE, PROSE_COLUMNS
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.text import Text
from search.hits import Hit, as_seen, both_languages, matching
from search.query import Query
from sessions.models import Stash


def pages(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """Those with the words in their title first."""
    is_found = query.matches("title", "text")
    if member.is_gm:
        is_found = query.matches("title", "text", "gm_text", stored="gm_words")
    in_title = ExpressionWrapper(query.found_in("title"), BooleanField())
    found = (
        pages_of(member).filter(is_found).defer("words", "gm_words").order_by(in_title.desc(), "title", "id")
    )
    return [
        Hit(
            page.title,
            page.get_absolute_url(),
            (text, page.gm_text if member.is_gm else ""),
            page.get_kind_display(),
            is_markdown=True,
        )
        for page, text in as_seen(found, "text", LinkVisibility(member), query, wanted)
    ]


def pictures(member: Member, query: Query, wanted: slice) -> list[Hit]:
    found = all_pictures_of(member).filter(query.found_in("caption")).order_by("page__title", "id")
    return [
        Hit(title, f"{reverse('journal:page', args=[member.campaign_id, page_id])}#picture-{pk}", (caption,))
        for pk, caption, page_id, title in found.values_list("pk", "caption", "page", "page__title")[wanted]
    ]


def about(member: Member, query: Query, wanted: slice) -> list[Hit]:
    campaign = member.campaign
    description = text_for(member, campaign.description)
    found = query.among([description])
    return [Hit(campaign.name, campaign.get_absolute_url(), (description,))][: len(found)][wanted]


def characters(member: Member, query: Query, wanted: slice) -> list[Hit]:
    hits = []
    hall = reverse("people:hall", args=[member.campaign_id])
    for each in Character.with_retired.filter(campaign=member.campaign_id):
        remembered = (each.epitaph,) if each.retired_at else ()
        if right_to(member, each) >= Right.READ:
            texts = (read_text(member, each, which) for which in ("background", "personality"))
            hits.append(Hit(each.name, each.get_absolute_url(), (*texts, *remembered)))
        else:
            hits.append(
                Hit(each.name, hall if remembered else member.campaign.get_absolute_url(), remembered)
            )
    return matching(query, hits)[wanted]


def things(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """In the stash, and with those whose sheets are open to the member."""
    if member.is_spectator:
        return []
    campaign = member.campaign
    holders = {
        each.pk: (each.name, reverse("characters:gear", args=[each.pk]))
        for each in Character.with_retired.filter(campaign=campaign).only("name", "owner", "borrower")
        if right_to(member, each) >= Right.READ
    }
    for pk in Stash.objects.filter(campaign=campaign).values_list("pk", flat=True):
        holders[pk] = (_("The stash"), reverse("sessions:stash", args=[campaign.pk]))
    hits = []
    for item in Item.objects.filter(creature__in=holders, quantity__gt=0).order_by("-id"):
        (holder, url), name = holders[item.creature_id], item.label(campaign.book)
        hits.append(Hit(str(name), f"{url}#item-{item.pk}", (item.note, *_texts(name)), holder))
    return matching(query, hits)[wanted]


def private_notes(member: Member, query: Query, wanted: slice) -> list[Hit]:
    if member.is_spectator or member.viewed_by:
        return []
    own = PrivateNotes.objects.filter(
        author=member, character__owner=member, character__deleted_at=None
    ).select_related("character")
    return [
        Hit(notes.character.name, f"{notes.character.get_absolute_url()}#text-notes", (notes.text,))
        for notes in own.filter(query.found_in("text")).order_by("character__name", "id")[wanted]
    ]


def monsters(member: Member, query: Query, wanted: slice) -> list[Hit]:
    party = member.campaign.get_absolute_url()
    hits = [
        Hit(
            str(shown.name),
            f"{party}#revealed-{shown.pk}",
            _texts(shown.name, shown.description),
            _("Shown to the players") if member.is_gm else "",
        )
        for shown in member.campaign.revelations.order_by("name_sv", "id")
    ]
    hits = matching(query, hits)
    return (_behind_the_screen(member, query, wanted.stop) + hits if member.is_gm else hits)[wanted]


def _behind_the_screen(gm: Member, query: Query, count: int) -> list[Hit]:
    def hit(ref: object, block: StatBlock) -> Hit:
        url = reverse("monsters:monster", args=[gm.campaign_id, ref])
        return Hit(str(block.name), url, _texts(block.name, *(getattr(block, field) for field in PROSE)))

    npcs = npcs_of(gm)
    encounters = gm.campaign.prepared_encounters.filter(removed=False)
    own = saved_monsters(gm).filter(query.matches("name_sv", "name_en", *PROSE_COLUMNS))
    in_name = ExpressionWrapper(query.found_in("name_sv", "name_en"), BooleanField())
    own = own.order_by(in_name.desc(), "name_sv", "id")
    included = [hit(key, entry.block) for key, entry in bestiary().items()]
    return [
        *(
            Hit(each.name, each.get_absolute_url(), (each.notes,))
            for rows in (npcs, encounters)
            for each in rows.filter(query.found_in("name", "notes"))[:count]
        ),
        *(hit(row.pk, row.block) for row in own[:count]),
        *matching(query, included),
    ]


def rules_of_the_house(member: Member, query: Query, wanted: slice) -> list[Hit]:
    index = reverse("house_rules:index", args=[member.campaign_id])
    hits = [
        Hit(
            str(listed.entry.name),
            f"{index}#{listed.anchor}",
            _texts(
                listed.entry.name, listed.entry.description, *(each.name for each in listed.variants.values())
            ),
            str(HEADINGS[table]),
        )
        for table, entries in house_rules(member.campaign.book).items()
        for listed in entries
    ]
    return matching(query, hits)[wanted]


def _texts(name: Text, *prose: Text) -> tuple[str, ...]:
    """The prose, and last the name in the other language."""
    return (*(text for each in prose for text in both_languages(each)), *both_languages(name)[1:])
