"""What a [[name]] leads to. It is looked up among what the viewer may see, and nowhere else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from accounts.models import fold
from campaign.models import Member
from campaign.prepared import Argument, Prepared, among
from characters.access import Right, right_to
from characters.models import Character
from journal.access import pages_open_to, versions_shown_to
from journal.models import Link, Page, Version
from monsters.access import npcs_of, saved_monsters
from monsters.models import Revelation
from rules.monsters.bestiary import bestiary


@dataclass(frozen=True)
class Target:
    key: str
    """Its sort and its id: page:7, character:3, revealed:vatte, monster:vatte or npc:9."""
    names: tuple[str, ...]
    route: str
    arguments: tuple[object, ...]

    @property
    def url(self) -> str:
        return reverse(self.route, args=self.arguments)


class Directory:
    """All that one viewer can link to. It is read at the first link, so share one between many texts."""

    def __init__(self, viewer: Member) -> None:
        self.viewer = viewer

    def find(self, name: str, meant: str = "") -> Target | None:
        """`meant` is the key that the name had when it was written."""
        return self._by_key.get(meant) or self._by_name.get(fold(name))

    def names_of(self, key: str) -> list[str]:
        return [name for name, target in self._by_name.items() if target.key == key]

    def new_page_url(self, title: str) -> str:
        if self.viewer.is_spectator:
            return ""
        return f"{reverse('journal:new', args=[self.viewer.campaign_id])}?{urlencode({'title': title})}"

    @cached_property
    def _by_key(self) -> dict[str, Target]:
        return {target.key: target for target in (*self._pages(), *self._characters(), *self._monsters())}

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        found: dict[str, Target] = {}
        for target in self._by_key.values():
            for name in target.names:
                found.setdefault(fold(name), target)
        viewer = self.viewer
        for title, page_id in _former_titles(viewer.campaign_id, viewer.pk, is_gm=viewer.is_gm):
            if page := self._by_key.get(f"page:{page_id}"):
                found.setdefault(fold(title), page)
        return found

    def _pages(self) -> Iterator[Target]:
        for pk, title in _titles(self.viewer.campaign_id, self.viewer.pk, is_gm=self.viewer.is_gm):
            yield Target(f"page:{pk}", (title,), "journal:page", (self.viewer.campaign_id, pk))

    def _characters(self) -> Iterator[Target]:
        campaign_id = self.viewer.campaign_id
        for character in _cast(campaign_id):
            key, names = f"character:{character.pk}", (character.name,)
            if right_to(self.viewer, character) >= Right.READ:
                yield Target(key, names, "characters:sheet", (character.pk,))
            else:
                yield Target(key, names, "overview:party", (campaign_id,))

    def _monsters(self) -> Iterator[Target]:
        # A revealed monster has a key of its own: a link by its true name must not lead a player to it.
        viewer, campaign_id = self.viewer, self.viewer.campaign_id
        for ref, *names in _revealed(campaign_id):
            if viewer.is_gm:
                yield Target(f"revealed:{ref}", tuple(names), "monsters:monster", (campaign_id, ref))
            else:
                yield Target(f"revealed:{ref}", tuple(names), "overview:party", (campaign_id,))
        if not viewer.is_gm:
            return
        npcs = npcs_of(viewer)
        for pk, name in npcs.values_list("pk", "name"):
            yield Target(f"npc:{pk}", (name,), "monsters:individual", (campaign_id, pk))
        own = saved_monsters(viewer).order_by("id").values_list("pk", "name_sv", "name_en")
        included = ((key, each.block.name.sv, each.block.name.en) for key, each in bestiary().items())
        for entry, swedish, english in (*own, *included):
            yield Target(f"monster:{entry}", (swedish, english), "monsters:monster", (campaign_id, entry))


@Prepared
def _titles(campaign_id: Argument, member_id: Argument, *, is_gm: bool) -> QuerySet[Page, tuple[int, str]]:
    return pages_open_to(campaign_id, member_id, is_gm=is_gm).order_by("id").values_list("pk", "title")


@Prepared
def _former_titles(
    campaign_id: Argument, member_id: Argument, *, is_gm: bool
) -> QuerySet[Version, tuple[str, int]]:
    renamed = versions_shown_to(campaign_id, member_id, is_gm=is_gm).exclude(title=F("page__title"))
    return renamed.order_by("page_id").values_list("title", "page_id").distinct()


@Prepared
def _cast(campaign_id: Argument) -> QuerySet[Character]:
    return (
        Character.with_retired.filter(campaign=campaign_id).only("name", "owner", "borrower").order_by("id")
    )


@Prepared
def _revealed(campaign_id: Argument) -> QuerySet[Revelation, tuple[str, str, str]]:
    return Revelation.objects.filter(campaign=campaign_id).values_list("ref", "name_sv", "name_en")


@dataclass(frozen=True)
class Mention:
    title: str
    campaign_id: int
    page_id: int


def backlinks(viewer: Member | Directory, *keys: str) -> list[Mention]:
    """The pages in which the viewer finds a link to any of `keys`."""
    directory = directory_of(viewer)
    names = [name for key in keys for name in directory.names_of(key)]

    def leads_here(page_id: int, name: str, meant: str) -> bool:
        target = directory.find(name, meant)
        return bool(target and target.key in keys and f"page:{page_id}" not in keys)

    return _mentions(directory.viewer, keys, names, leads_here)


def character_backlinks(viewer: Member, character: Character) -> list[Mention]:
    """As `backlinks`. Every member knows of a character, so a link that meant it needs no looking up."""
    key, directory = f"character:{character.pk}", Directory(viewer)

    def leads_here(_page_id: int, name: str, meant: str) -> bool:
        return meant == key or bool((target := directory.find(name, meant)) and target.key == key)

    return _mentions(viewer, [key], [fold(character.name)], leads_here)


def _mentions(
    viewer: Member, keys: Sequence[str], names: list[str], leads_here: Callable[[int, str, str], bool]
) -> list[Mention]:
    links = _links(viewer.campaign_id, list(keys), names, viewer.pk, is_gm=viewer.is_gm)
    found = {
        page_id: Mention(title, viewer.campaign_id, page_id)
        for page_id, title, name, meant in links
        if leads_here(page_id, name, meant)
    }
    return list(found.values())


@Prepared
def _links(
    campaign_id: Argument, keys: Argument, names: Argument, member_id: Argument, *, is_gm: bool
) -> QuerySet[Link, tuple[int, str, str, str]]:
    pages = pages_open_to(campaign_id, member_id, is_gm=is_gm)
    links = Link.objects.filter(Q() if is_gm else Q(in_gm_text=False), page__in=pages)
    links = links.filter(Q(among("target", keys, "text")) | Q(among("name", names, "text")))
    return links.order_by("page__title", "page_id").values_list("page_id", "page__title", "name", "target")


def directory_of(viewer: Member | Directory) -> Directory:
    return viewer if isinstance(viewer, Directory) else Directory(viewer)
