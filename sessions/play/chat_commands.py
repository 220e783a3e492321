"""What a line in the chat asks for. A line that looks like a command is never said aloud by mistake."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import fold
from campaign.models import Member
from characters.models import Character
from rolls.models import Audience
from rules.dice import Dice
from rules.play import typed_rolls
from rules.text import Refused, Text

_COMMAND = re.compile(r"\s*[/\\]\s*([^\W\d]+|(?=\d))\s*(.*)", re.DOTALL)
_QUOTED = re.compile(r"""["“”\[(]([^"“”\])]+)["“”\])](.*)""", re.DOTALL)
_ROLLS = {
    **dict.fromkeys(("r", "roll", "slå"), Audience.ALL),
    **dict.fromkeys(("gmr", "gmroll", "gr", "slslå"), Audience.ROLLER),
    **dict.fromkeys(("br", "broll", "blindroll"), Audience.BLIND),
}
_WHISPERS = ("w", "whisper", "v", "viska")
_GM = ("gm", "sl", "dm", "spelledare", "spelledaren")
_LONGEST_NAME = 8  # In words.


@dataclass(frozen=True)
class Speech:
    text: str
    to: Member | None


@dataclass(frozen=True)
class RollCommand:
    dice: Dice
    label: str
    audience: str


def understand(speaker: Member, line: str, to: Member | None) -> Speech | RollCommand:
    """`to` is the reader that was chosen beside the line. A `/w` in the line goes before it."""
    command, rest = _command_in(line)
    if command in _WHISPERS:
        to, line = _reader_in(speaker, rest)
        command, rest = _command_in(line)
    if command is None:
        return Speech(line, to)
    if command not in _ROLLS:
        reason = Text(
            "There is no command /{command}, so nothing was sent. Roll with /r, roll for the GM with /gmr, "
            "and whisper with /w and a name.",
            "Det finns inget kommando /{command}, så inget skickades. Slå med /r, slå för SL med /gmr "
            "och viska med /viska och ett namn.",
        )
        raise Refused(reason.format(command=command[:20]))
    if to and not to.is_gm:
        raise Refused(Text("A roll can only be whispered to the GM.", "Ett slag kan bara viskas till SL."))
    audience = _ROLLS[command]
    return RollCommand(
        *typed_rolls.read(rest), Audience.ROLLER if to and audience == Audience.ALL else audience
    )


def _command_in(line: str) -> tuple[str | None, str]:
    found = _COMMAND.fullmatch(line)
    return (fold(found[1]), found[2]) if found else (None, line)


def _reader_in(speaker: Member, line: str) -> tuple[Member, str]:
    """Whom the line begins with, and what is said to them."""
    known = _readers_by_name(speaker)
    readings = {
        reader: said.lstrip(" ,:").strip()
        for name, said in _ways_to_cut(line)
        for reader in known.get(fold(name.strip(" @,:")), ())
    }
    if len(readings) > 1:
        reason = Text(
            "The name fits several ({names}), so nothing was sent. Choose the reader in the list.",
            "Namnet passar på flera ({names}), så inget skickades. Välj mottagare i listan.",
        )
        raise Refused(reason.format(names=", ".join(sorted(each.name for each in readings))))
    if not readings:
        raise Refused(
            Text(
                "Nobody else at the table has that name, so nothing was sent. Write like /w gm psst.",
                "Ingen annan vid bordet heter så, så inget skickades. Skriv till exempel /viska SL psst.",
            )
        )
    [(reader, said)] = readings.items()
    if not said:
        raise Refused(Text("Write the whisper after the name.", "Skriv det du vill viska efter namnet."))
    return reader, said


def _ways_to_cut(line: str) -> Iterable[tuple[str, str]]:
    """A name may have spaces. The longest comes last."""
    if quoted := _QUOTED.fullmatch(line):
        return [(quoted[1], quoted[2])]
    ends = [word.end() for word in re.finditer(r"\S+", line)][:_LONGEST_NAME]
    return [(line[:end], line[end:]) for end in ends]


def _readers_by_name(speaker: Member) -> dict[str, list[Member]]:
    """A character's name leads to whoever plays it."""
    others = speaker.campaign.members.exclude(pk=speaker.pk).select_related("user").in_bulk()
    named = [(member.name, member) for member in others.values()]
    named += [(title, member) for member in others.values() if member.is_gm for title in _GM]
    characters = Character.objects.filter(campaign=speaker.campaign_id)
    for name, owner, borrower in characters.values_list("name", "owner", "borrower"):
        if player := others.get(borrower or owner):
            named.append((name, player))
    known: dict[str, list[Member]] = {}
    for name, member in named:
        known.setdefault(fold(name), []).append(member)
    return known
