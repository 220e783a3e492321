"""Finding what the campaign is made of: pages, characters, monsters and house rules."""

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character, PrivateNotes
from journal.access import pages_of
from journal.markdown import plain_text
from monsters.access import npcs_of, saved_monsters
from monsters.models import PROSE
from overview.house_rules.listing import HEADINGS, house_rules
from overview.search.hits import Hit, both_languages
from overview.search.query import Query
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.text import Text


def pages(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """Those with the words in their title first."""
    parts = ("text", "gm_text") if member.is_gm else ("text",)
    found = pages_of(member).filter(query.matches("gm_words" if member.is_gm else "words"))
    return [
        Hit(
            page.title,
            page.get_absolute_url(),
            tuple(plain_text(getattr(page, part)) for part in parts),
            page.get_kind_display(),
        )
        for page in found.order_by(query.found_in("title").desc(), "title", "id")[wanted]
    ]


def characters(member: Member, query: Query, wanted: slice) -> list[Hit]:
    hits = []
    for each in Character.with_retired.filter(campaign=member.campaign_id):
        if right_to(member, each) >= Right.READ:
            hits.append(Hit(each.name, each.get_absolute_url(), (each.background, each.personality)))
        else:
            hits.append(Hit(each.name, member.campaign.get_absolute_url()))
    return _matching(query, hits)[wanted]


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
    words = query.found_in("name_sv", "name_en", "description_sv", "description_en")
    hits = [
        Hit(
            str(shown.name),
            f"{party}#revealed-{shown.pk}",
            _texts(shown.name, shown.description),
            _("Shown to the players") if member.is_gm else "",
        )
        for shown in member.campaign.revelations.filter(words).order_by("name_sv", "id")[: wanted.stop]
    ]
    return (_behind_the_screen(member, query, wanted.stop) + hits if member.is_gm else hits)[wanted]


def _behind_the_screen(gm: Member, query: Query, count: int) -> list[Hit]:
    def hit(ref: object, block: StatBlock) -> Hit:
        url = reverse("monsters:monster", args=[gm.campaign_id, ref])
        return Hit(str(block.name), url, _texts(block.name, *(getattr(block, field) for field in PROSE)))

    npcs = npcs_of(gm)
    encounters = gm.campaign.prepared_encounters.filter(removed=False)
    own = saved_monsters(gm).filter(query.matches())
    own = own.order_by(query.found_in("name_sv", "name_en").desc(), "name_sv", "id")
    included = [hit(key, entry.block) for key, entry in bestiary().items()]
    return [
        *(
            Hit(each.name, each.get_absolute_url(), (each.notes,))
            for rows in (npcs, encounters)
            for each in rows.filter(query.found_in("name", "notes"))[:count]
        ),
        *(hit(row.pk, row.block) for row in own[:count]),
        *_matching(query, included),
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
    return _matching(query, hits)[wanted]


def _texts(name: Text, *prose: Text) -> tuple[str, ...]:
    """The prose, and last the name in the other language."""
    return (*(text for each in prose for text in both_languages(each)), *both_languages(name)[1:])


def _matching(query: Query, hits: list[Hit]) -> list[Hit]:
    """Those with the words in their title first."""
    by_title = query.among([hit.title for hit in hits])
    by_text = query.among([" ".join((hit.title, *hit.texts)) for hit in hits])
    return [hits[place] for place in dict.fromkeys(by_title + by_text)]
