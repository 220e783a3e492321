"""What a writer hands in, and how it is joined with what others have saved meanwhile."""

from dataclasses import asdict, astuple, dataclass, replace

from campaign.conflicts import Conflict, both, version_of
from campaign.models import Member
from journal.models import Audience, Kind, Writing
from rules.text import Text

_TEXTS = ("text", "gm_text")


@dataclass(frozen=True)
class Draft:
    title: str
    kind: str = Kind.NOTE
    text: str = ""
    gm_text: str = ""

    @classmethod
    def of(cls, writing: Writing, reader: Member) -> "Draft":
        return cls(writing.title, writing.kind, writing.text, writing.gm_text).open_to(reader)

    def open_to(self, reader: Member) -> "Draft":
        return self if reader.is_gm else replace(self, gm_text="")

    @property
    def version(self) -> str:
        return ".".join(map(version_of, astuple(self)))


@dataclass(frozen=True)
class Sharing:
    audience: str = Audience.GM
    readers: frozenset[int] = frozenset()
    readers_may_edit: bool = False


@dataclass(frozen=True)
class Settlement:
    """The writer's answer to a conflict with the version `seen`."""

    seen: str
    keep_both: bool


def merged(saved: Draft, mine: Draft, begun_from: str, settlement: Settlement | None) -> Draft:
    """Each field comes from whoever changed it. Raises `Conflict` if both did, until that is settled."""
    theirs, result = asdict(saved), asdict(mine)
    begun = dict(zip(theirs, begun_from.split("."), strict=False))
    clashes = []
    for field, value in asdict(mine).items():
        if version_of(value) == begun.get(field):
            result[field] = theirs[field]
        elif value != theirs[field] and version_of(theirs[field]) != begun.get(field):
            clashes.append(field)
    if not clashes:
        return Draft(**result)
    if not settlement or settlement.seen != saved.version:
        raise Conflict("\n\n".join(_shown(saved, field) for field in clashes), saved.version)
    if settlement.keep_both:
        result |= {field: both(theirs[field], result[field]) for field in clashes if field in _TEXTS}
    return Draft(**result)


def _shown(saved: Draft, field: str) -> str:
    if field == "gm_text":
        return str(Text("Only for the GM: {text}", "Bara för SL: {text}").format(text=saved.gm_text))
    return str(Kind(saved.kind).label if field == "kind" else getattr(saved, field))
