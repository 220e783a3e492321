"""What a [[name]] leads to. It is looked up among what the viewer may see, and nowhere else."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from campaign.hidden import text_for
from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character
from journal import loaders
from journal.addresses import anchor_of, fold_name, readings_of
from journal.models import Page
from monsters.access import npcs_of, saved_monsters
from rules.monsters.bestiary import bestiary

_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t](.+)", re.MULTILINE)


@dataclass(frozen=True)
class LinkTarget:
    key: str
    """Its sort and its id: page:7, character:3, revealed:vatte, monster:vatte or npc:9."""
    names: tuple[str, ...]
    route: str
    arguments: tuple[object, ...]
    tap: str = ""
    """What a GM's tap on it does: "start", "find", "roll", "show" or "go"."""

    @property
    def url(self) -> str:
        return reverse(self.route, args=self.arguments)

    @property
    def is_page(self) -> bool:
        return self.key.startswith("page:")


@dataclass(frozen=True)
class Destination:
    target: LinkTarget
    name: str
    """The part of the link's address that names the target."""
    heading: str

    @property
    def url(self) -> str:
        return f"{self.target.url}#{anchor_of(self.heading)}" if self.heading else self.target.url


for_gms: list[Callable[[Member], Iterable[LinkTarget]]] = []
"""What the apps above let a GM link to. A target takes the place of a page with its key."""


class Directory:
    """All that one viewer can link to. It is read at the first link, so share one between many texts."""

    def __init__(self, viewer: Member) -> None:
        self.viewer = viewer
        self._anchors: dict[str, set[str]] = {}

    def find(self, name: str, meant: str = "") -> LinkTarget | None:
        """`meant` is the key that the name had when it was written.

        A player follows it to a page only by a title that they have seen on that page.
        """
        target = self._by_key.get(meant)
        if target and (self.viewer.is_gm or not target.is_page or self._has_seen(name, target)):
            return target
        return self._by_name.get(fold_name(name))

    def follow(self, address: str, meant: Mapping[str, str]) -> Destination | None:
        for name, heading in readings_of(address):
            if target := self.find(name, meant.get(fold_name(name), "")):
                return Destination(target, name, heading if target.is_page else "")
        return None

    def has_heading(self, page: LinkTarget, heading: str) -> bool:
        """In the text that any of its readers gets."""
        if page.key not in self._anchors:
            texts = Page.objects.filter(pk=page.key.removeprefix("page:")).values_list("text", flat=True)
            found = (each for text in texts for each in _HEADING.findall(text_for(None, text)))
            self._anchors[page.key] = set(map(anchor_of, found))
        return anchor_of(heading) in self._anchors[page.key]

    def _has_seen(self, title: str, page: LinkTarget) -> bool:
        return fold_name(title) == fold_name(page.names[0]) or (fold_name(title), page.key) in self._former

    def target(self, key: str) -> LinkTarget | None:
        return self._by_key.get(key)

    def names_of(self, key: str) -> list[str]:
        return [name for name, target in self._by_name.items() if target.key == key]

    def new_page_url(self, title: str) -> str:
        if self.viewer.is_spectator:
            return ""
        return f"{reverse('journal:new', args=[self.viewer.campaign_id])}?{urlencode({'title': title})}"

    @cached_property
    def _by_key(self) -> dict[str, LinkTarget]:
        above = (each for source in for_gms if self.viewer.is_gm for each in source(self.viewer))
        return {each.key: each for each in (*self._pages(), *self._characters(), *above, *self._monsters())}

    @cached_property
    def _by_name(self) -> dict[str, LinkTarget]:
        found: dict[str, LinkTarget] = {}
        for target in self._by_key.values():
            for name in target.names:
                found.setdefault(fold_name(name), target)
        for title, key in self._former:
            if page := self._by_key.get(key):
                found.setdefault(title, page)
        return found

    @cached_property
    def _former(self) -> list[tuple[str, str]]:
        titles = loaders.former_titles(self.viewer.campaign_id, self.viewer.pk, is_gm=self.viewer.is_gm)
        return [(fold_name(title), f"page:{page_id}") for title, page_id in titles]

    def _pages(self) -> Iterator[LinkTarget]:
        for pk, title in loaders.titles(self.viewer.campaign_id, self.viewer.pk, is_gm=self.viewer.is_gm):
            yield LinkTarget(f"page:{pk}", (title,), "journal:page", (self.viewer.campaign_id, pk))

    def _characters(self) -> Iterator[LinkTarget]:
        campaign_id = self.viewer.campaign_id
        for character in loaders.characters(campaign_id):
            key, names = f"character:{character.pk}", (character.name,)
            if right_to(self.viewer, character) >= Right.READ:
                yield LinkTarget(key, names, "characters:sheet", (character.pk,))
            else:
                yield LinkTarget(key, names, "home:party", (campaign_id,))

    def _monsters(self) -> Iterator[LinkTarget]:
        # A revealed monster has a key of its own: a link by its true name must not lead a player to it.
        viewer, campaign_id = self.viewer, self.viewer.campaign_id
        for ref, *names in loaders.revealed_monsters(campaign_id):
            if viewer.is_gm:
                yield LinkTarget(f"revealed:{ref}", tuple(names), "monsters:monster", (campaign_id, ref))
            else:
                yield LinkTarget(f"revealed:{ref}", tuple(names), "home:party", (campaign_id,))
        if not viewer.is_gm:
            return
        npcs = npcs_of(viewer)
        for pk, name in npcs.values_list("pk", "name"):
            yield LinkTarget(f"npc:{pk}", (name,), "monsters:individual", (campaign_id, pk))
        own = saved_monsters(viewer).order_by("id").values_list("pk", "name_sv", "name_en")
        included = ((key, each.block.name.sv, each.block.name.en) for key, each in bestiary().items())
        for entry, swedish, english in (*own, *included):
            yield LinkTarget(f"monster:{entry}", (swedish, english), "monsters:monster", (campaign_id, entry))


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

    return _mentions(viewer, [key], [fold_name(character.name)], leads_here)


def _mentions(
    viewer: Member, keys: Sequence[str], names: list[str], leads_here: Callable[[int, str, str], bool]
) -> list[Mention]:
    links = loaders.links(viewer.campaign_id, list(keys), names, viewer.pk, is_gm=viewer.is_gm)
    found = {
        page_id: Mention(title, viewer.campaign_id, page_id)
        for page_id, title, name, meant in links
        if leads_here(page_id, name, meant)
    }
    return list(found.values())


def directory_of(viewer: Member | Directory) -> Directory:
    return viewer if isinstance(viewer, Directory) else Directory(viewer)
