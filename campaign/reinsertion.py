"""Putting back into an edited text the parts that were hidden from its editor."""

import re
from collections.abc import Iterator, Sequence

from diff_match_patch import diff_match_patch

from campaign.hidden import (
    Cut,
    IsOwn,
    Known,
    comment_cuts,
    comments,
    link_cuts,
    nothing_known,
    nothing_own,
    text_for,
    without,
)
from rules.text import Refused, Text

_ENTANGLED = Text(
    "The text cannot be saved like this. Take out any %%, <!-- and [[ that you have added.",
    "Texten går inte att spara så här. Ta bort de %%, <!-- och [[ som du har lagt till.",
)
_REST_OF_LINE = re.compile(r".*")
_REST_OF_WORD = re.compile(r"\w*")


def with_hidden_parts(
    edited: str, stored: str, known: Known = nothing_known, is_own: IsOwn = nothing_own
) -> str:
    """`edited` is what a player made of `text_for(player, stored, known, is_own)`.

    Each part goes where it stood. A link whose words are gone is kept as a comment.
    """
    commented = comment_cuts(stored, is_own)
    uncommented = without(stored, commented)
    linked = list(link_cuts(uncommented, known, is_own))
    if not commented and not linked:
        return edited
    if edited == without(uncommented, linked):
        return stored
    hidden = {content for cut in (*commented, *linked) for content in cut.contents}

    def seen(text: str) -> str:
        return text_for(None, text, known, lambda content: content not in hidden).strip()

    relinked, lost = _with_links(edited, uncommented, linked)
    for result in _ways_to_comment(relinked, stored, commented, lost):
        # What the editor has typed, such as a lone %%, could pair up with the marks of a hidden part.
        if seen(result) == seen(edited):
            return result
    raise Refused(_ENTANGLED)


def _with_links(edited: str, text: str, cuts: Sequence[Cut]) -> tuple[str, list[str]]:
    found: list[Cut] = []
    lost: list[str] = []
    for cut, start in zip(cuts, _places(edited, text, cuts), strict=True):
        if not edited.startswith(cut.instead, start) and edited.count(cut.instead) == 1:
            start = edited.index(cut.instead)  # The words have moved.
        end = start + len(cut.instead)
        if edited[start:end] == cut.instead and all(end <= each.start or each.end <= start for each in found):
            found.append(Cut(start, end, (), text[cut.start : cut.end]))
        else:
            lost += cut.contents
    return without(edited, sorted(found, key=lambda cut: cut.start)), lost


def _ways_to_comment(edited: str, stored: str, cuts: Sequence[Cut], lost: list[str]) -> Iterator[str]:
    """The most faithful first. The last is safe from whatever the editor has typed."""
    places = _places(edited, stored, cuts, after_what_went_before=True)
    as_written, bare = [], []
    for cut, place in zip(cuts, places, strict=True):
        source = stored[cut.start : cut.end]
        rest = (_REST_OF_LINE if source.startswith("\n") else _REST_OF_WORD).match(edited, place)
        place = rest.end() if rest and cut.start else 0
        as_written.append(Cut(place, place, (), source))
        bare.append(Cut(place, place, (), "".join(map(_comment, cut.contents)) if cut.start else source))
    ending = "".join(f"\n\n{_comment(each)}" for each in lost)
    for insertions in (as_written, bare):
        yield without(edited, sorted(insertions, key=lambda cut: cut.start)) + ending
    contents = [*(each for cut in cuts for each in cut.contents), *lost]
    block = "\n".join(map(_comment, contents))
    front = next(comments(edited), None) if edited.startswith("---") else None
    if front and front.start == 0:
        yield f"{edited[: front.end]}\n{block}{edited[front.end :]}"
    else:
        yield f"{block}\n\n{edited}"


def _comment(content: str) -> str:
    return f"<!-- {content} -->" if "%" in content else f"%%{content}%%"


def _places(edited: str, text: str, cuts: Sequence[Cut], after_what_went_before: bool = False) -> list[int]:
    """Where in the edited text each cut belongs."""
    if not cuts:
        return []
    differ = diff_match_patch()
    changes = differ.diff_main(without(text, cuts), edited)
    differ.diff_cleanupSemanticLossless(changes)
    places, removed = [], 0
    for cut in cuts:
        back = int(after_what_went_before and cut.start > 0)
        places.append(min(differ.diff_xIndex(changes, cut.start - removed - back) + back, len(edited)))
        removed += cut.end - cut.start - len(cut.instead)
    return places
