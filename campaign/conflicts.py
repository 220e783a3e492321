"""Two people, or two tabs, saving the same text. templates/conflict.html lets the second one choose."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from pydantic import TypeAdapter, ValidationError

from campaign.merging import Clash, pieces, uncovers
from common.fields import MAX_TEXT
from rules.text import Refused, Text

_TEXTS = TypeAdapter(list[str])
_CLASHED = Text(
    "Another version was saved while you were writing. Yours is not saved yet.",
    "En annan version sparades medan du skrev. Din är inte sparad än.",
)
_TOO_LONG = Text(
    "With both versions this would be longer than {limit} characters. Shorten yours, or keep only one.",
    "Med båda versionerna blir det längre än {limit} tecken. Korta din, eller behåll bara den ena.",
)
_UNCOVERED = Text(
    "With both versions, players would see a hidden part. Copy what you need into yours and keep that.",
    "Med båda versionerna skulle spelarna se en dold del. Kopiera det du vill ha till din version.",
)


class Keep(StrEnum):
    """Each is also the name of its button."""

    BOTH = "keep_both"
    MINE = "replace"
    SAVED = "keep_saved"


@dataclass(frozen=True)
class Settlement:
    """The writer's answer to the clashes with the saved version that `Conflict.seen` names."""

    seen: str
    keep: Keep


@dataclass(frozen=True)
class Edit:
    """One field of a form: what is saved now, and what the writer hands in."""

    saved: str
    mine: str
    label: str = ""
    limit: int = MAX_TEXT
    both: Callable[[Clash], str] | None = lambda clash: clash.both
    """None for a value that cannot hold two versions. Keeping both then keeps the writer's."""
    shown: Callable[[str], str] = str.strip


class Conflict(Refused):
    """Someone else has changed the same lines since the writer began."""

    def __init__(
        self, reason: Text, clashes: list[tuple[str, Clash]], seen: str, can_keep_both: bool = True
    ) -> None:
        super().__init__(reason)
        self.can_keep_both = can_keep_both
        self.clashes = clashes
        """Each with the label of its field."""
        self.seen = seen


def version_of(*texts: str) -> str:
    """For a form's hidden field: the texts themselves, which a merge needs and nothing else keeps."""
    return json.dumps(texts, ensure_ascii=False)


def check_length(text: str) -> None:
    """With its hidden parts, a text may be longer than the form that it came in."""
    if len(text) > MAX_TEXT:
        reason = Text(
            "The text would be longer than {limit} characters.", "Texten skulle bli längre än {limit} tecken."
        )
        raise Refused(reason.format(limit=MAX_TEXT))


def merged_text(
    saved: str, mine: str, begun_from: str, settlement: Settlement | None = None, limit: int = MAX_TEXT
) -> str:
    return merged([Edit(saved, mine, limit=limit)], begun_from, settlement)[0]


def merged(edits: Sequence[Edit], begun_from: str, settlement: Settlement | None) -> list[str]:
    """Each field with the changes of both. Raises `Conflict` if any clash, until that is settled."""
    joined = [_pieces(edit, begun) for edit, begun in zip(edits, _begun(begun_from, len(edits)), strict=True)]
    clashes = [
        (edit.label, Clash(edit.shown(each.saved), edit.shown(each.mine)))
        for edit, parts in zip(edits, joined, strict=True)
        for each in parts
        if isinstance(each, Clash)
    ]
    seen = sha256(version_of(*(edit.saved for edit in edits)).encode()).hexdigest()[:16]
    if clashes and not (settlement and settlement.seen == seen):
        clashing = (edit for edit, parts in zip(edits, joined, strict=True) if Clash in map(type, parts))
        raise Conflict(_CLASHED, clashes, seen, can_keep_both=all(edit.both for edit in clashing))
    keep = settlement.keep if settlement else Keep.BOTH
    results = [_settled(edit, parts, keep) for edit, parts in zip(edits, joined, strict=True)]
    for edit, result in zip(edits, results, strict=True):
        if len(result) > edit.limit and result != edit.saved:
            raise Conflict(_TOO_LONG.format(limit=edit.limit), clashes, seen)
        if uncovers(result, edit.saved, edit.mine):
            raise Conflict(_UNCOVERED, clashes, seen)
    return results


def _begun(version: str, count: int) -> Sequence[str | None]:
    """Of a version that cannot be read, nothing is known."""
    try:
        texts = _TEXTS.validate_json(version)
    except ValidationError:
        texts = []
    is_sound = len(texts) == count and all(len(text) <= 2 * MAX_TEXT for text in texts)
    return texts if is_sound else [None] * count


def _pieces(edit: Edit, begun: str | None) -> list[str | Clash]:
    """The whole is one clash if joining the lines would part the marks of a hidden part."""
    whole: list[str | Clash] = [edit.mine if edit.mine == edit.saved else Clash(edit.saved, edit.mine)]
    if begun is None:
        return whole
    if not edit.both:
        return [edit.mine] if edit.saved == begun else [edit.saved] if edit.mine == begun else whole
    parts = pieces(begun, edit.saved, edit.mine)
    one_sided = (_settled(edit, parts, keep) for keep in (Keep.MINE, Keep.SAVED))
    return whole if any(uncovers(text, edit.saved, edit.mine) for text in one_sided) else parts


def _settled(edit: Edit, parts: list[str | Clash], keep: Keep) -> str:
    def chosen(clash: Clash) -> str:
        if keep == Keep.BOTH and edit.both:
            return edit.both(clash)
        return clash.saved if keep == Keep.SAVED else clash.mine

    return "".join(each if isinstance(each, str) else chosen(each) for each in parts).strip()
