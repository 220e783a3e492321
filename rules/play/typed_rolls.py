"""A roll as it is typed in a chat: dice, and then a label. It is the whole sum or a refusal, never a part."""

import re

from rules import dice
from rules.dice import Dice
from rules.text import Refused, Text

_NOTE = r"\[([^\W\d][^\[\]\d]*)\]"  # As in 1d20 + 5[str].
_KEEP = r"(?:\s*+(?:k[hl]?|d[hl])[0-9]+|k[hl]|d[hl])"
_TERM = rf"[\s(+\-−–—‐]*+(?:[0-9]*+\s*+[td]\s*+[0-9]++{_KEEP}?|[0-9]++)(?>(?:\s*+(?:\)|{_NOTE}))*)"
_SUM = re.compile(rf"{_TERM}(?>(?:\s*+[+\-−–—‐x×*·]{_TERM})*)", re.IGNORECASE)
_SEPARATORS = " \t\r\n,.:;"

# What other dice rollers would count, or a reader would take for a part of the sum.
_STARTS_LIKE_ARITHMETIC = re.compile(
    r"""[-−–—‐*×·/÷^%<>=!)\[] | \W*\d
    | (?:k[hl]?|d[hl]?|r[roa]?|e|xo?|c[sf]|mi|ma|min|max|p[hl]?)[<>=]*\d
    | (?:k[hl]|d[hl]|adv|dis|advantage|disadvantage|fördel|nackdel)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_HOLDS_ARITHMETIC = re.compile(
    r"""\+ | [-−–—‐*×·÷]\s*\d | (?<!\d)/\s*\d | (?<![^\W\d])[tdx]\d
    | \b(?:plus|minus|times|gånger|divided\ by|delat\ med|keep|behåll|drop|stryk)
      \s+(?:\d|low|high|läg|hög)""",
    re.IGNORECASE | re.VERBOSE,
)


def read(text: str) -> tuple[Dice, str]:
    """The dice and their label. After `#` the label may be anything."""
    line, _mark, free = (part.strip() for part in text.partition("#"))
    found = _SUM.match(line)
    if not found:
        raise dice.unreadable(line)
    rolled, rest = dice.parse(re.sub(_NOTE, "", found[0])), line[found.end() :]
    label = " ".join(rest.lstrip(_SEPARATORS).split())
    is_apart = not rest or rest[0] in _SEPARATORS or rest[0] == "("
    if not is_apart or _STARTS_LIKE_ARITHMETIC.match(label) or _HOLDS_ARITHMETIC.search(label):
        reason = Text(
            "“{rest}” cannot be counted, so nothing was rolled. Write the whole sum first and any label "
            "after #, like 2d20kh1+5 # sneak.",
            "”{rest}” går inte att räkna med, så inget slogs. Skriv hela summan först och en etikett "
            "efter #, till exempel 2t20kh1+5 # smyga.",
        )
        raise Refused(reason.format(rest=label))
    notes = ", ".join(note.strip() for note in re.findall(_NOTE, found[0]))
    return rolled, " ".join(part for part in (label, free, notes and f"({notes})") if part)
