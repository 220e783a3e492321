"""The buttons and pictures in a page's text, for one reader."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from campaign.hidden import without_comments
from campaign.models import Member
from journal.access import Right, ShownPicture, right_to
from journal.addresses import fold_name
from journal.links import LinkTarget
from journal.models import Page

BOX = re.compile(r"\[([ xX])\][ \t]+(?=\S)")
_BUTTON = Markup('<button class="cue" name="tap" value="{}">{}</button>')


def digest_of(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(), digest_size=6).hexdigest()


class BoxNames:
    """Names each box of a checklist by its words, so that a tap finds it after others have been added."""

    def __init__(self) -> None:
        self._met = Counter[str]()

    def next(self, words: str) -> str:
        digest = digest_of(without_comments(words.partition("\n")[0]).strip())
        self._met[digest] += 1
        return f"{digest}-{self._met[digest]}"


def plain_box(is_ticked: bool) -> str:
    return "☑ " if is_ticked else "☐ "


@dataclass
class Controls:
    page: Page
    pictures: Sequence[ShownPicture]
    cues: Mapping[str, Sequence[object]]
    may_tap: bool
    may_tick: bool
    embedded: set[ShownPicture] = field(default_factory=set)

    @classmethod
    def of(cls, viewer: Member, page: Page, pictures: Sequence[ShownPicture], *, is_live: bool) -> "Controls":
        is_live = is_live and not viewer.campaign.archived_at
        may_tap, may_tick = is_live and viewer.is_gm, is_live and right_to(viewer, page) >= Right.EDIT
        return cls(page, pictures, page.cues if may_tap else {}, may_tap, may_tick)

    @cached_property
    def _wordings(self) -> re.Pattern[str]:
        longest_first = "|".join(map(re.escape, sorted(self.cues, key=len, reverse=True))) or "(?!)"
        return re.compile(rf"(?<![\w.,])({longest_first})(?!\w)")

    def with_cues(self, text: str) -> Iterator[str]:
        for place, words in enumerate(self._wordings.split(text)):
            yield (_BUTTON.format(f"cue:{words}", words) if place % 2 else Markup.escape(words))

    def link(self, target: LinkTarget, label: str, anchor: Markup) -> Markup:
        """A page stays a link, so that opening it shows nobody anything."""
        if not (self.may_tap and target.tap):
            return anchor
        value = f"link:{target.key}"
        beside = {"show": pgettext("a page", "Show"), "go": _("Go there")}.get(target.tap)
        return anchor + " " + _BUTTON.format(value, beside) if beside else _BUTTON.format(value, label)

    def roll_buttons(self, digest: str, *, is_secret: bool) -> Markup:
        openly = "" if is_secret else _BUTTON.format(f"list:{digest}", _("Roll one for all to see"))
        secretly = _BUTTON.format(f"secret-list:{digest}", _("Roll one of these"))
        return Markup('<p class="rolling">{} {}</p>').format(secretly, openly)

    def box(self, name: str, words: str, *, is_ticked: bool, in_gm_text: bool) -> str:
        if not self.may_tick:
            return plain_box(is_ticked)
        html = Markup(
            '<button class="box" role="checkbox" aria-checked="{}" aria-label="{}" formaction="{}" '
            'name="box" value="{}">{}</button>'
        )
        address = reverse("journal:tick", args=[self.page.campaign_id, self.page.pk])
        value = f"{'gm_text' if in_gm_text else 'text'}:{name}:{'off' if is_ticked else 'on'}"
        return html.format(str(is_ticked).lower(), words, address, value, plain_box(is_ticked).strip())

    def picture(self, name: str) -> Markup | None:
        if not (
            found := next(
                (each for each in self.pictures if fold_name(each.caption) == fold_name(name)), None
            )
        ):
            return None
        self.embedded.add(found)
        address = reverse("journal:picture", args=[self.page.campaign_id, self.page.pk, found.id])
        html = Markup('<img src="{}" width="{}" height="{}" loading="lazy" alt="{}">')
        return html.format(address, found.width, found.height, found.caption)
