"""Two edits of one text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.conflicts import Conflict, Keep, Settlement, merged_text, version_of
from campaign.hidden import text_for


def lines(letters):
    return "\n".join(letters.split(","))


def conflict_of(begun, saved, mine):
    with pytest.raises(Conflict) as met:
        merged_text(saved, mine, version_of(begun))
    return met.value


def settled(begun, saved, mine, keep=Keep.BOTH):
    return merged_text(saved, mine, version_of(begun), Settlement(conflict_of(begun, saved, mine).seen, keep))


@pytest.mark.parametrize(
    ("begun", "one", "other", "result"),
    [
        ("a,b,c", "A,b,c", "a,b,C", "A,b,C"),
        ("a,b", "A,b", "a,B", "A,B"),
        ("a,b,c,d", "A,b,C,d", "a,B,c,D", "A,B,C,D"),
        ("a,b", "a,B", "a,b,c", "a,B,c"),
        ("a,b", "A,b", "z,a,b", "z,A,b"),
        ("a,b,c", "b,c", "a,B,c", "B,c"),
        ("a,b,c", "a,b", "a,B,c", "a,B"),
        ("a,,b", "A,,b", "a,,B,,c", "A,,B,,c"),
        ("a,b", "A,b", "A,B", "A,B"),
    ],
)
def test_edits_of_different_lines_are_joined_without_a_question(begun, one, other, result):
    for saved, mine in ((one, other), (other, one)):
        assert merged_text(lines(saved), lines(mine), version_of(lines(begun))) == lines(result)


@pytest.mark.parametrize(
    ("keep", "result"), [(Keep.BOTH, "A,b,X,,Y,d,E"), (Keep.MINE, "A,b,Y,d,E"), (Keep.SAVED, "A,b,X,d,E")]
)
def test_only_the_lines_that_both_changed_are_shown_and_chosen_between(keep, result):
    texts = [lines(each) for each in ("a,b,c,d,e", "A,b,X,d,e", "a,b,Y,d,E")]
    assert [(each.saved, each.mine) for _label, each in conflict_of(*texts).clashes] == [("X", "Y")]
    assert settled(*texts, keep) == lines(result)


def test_keeping_both_leaves_a_table_whole():
    assert settled("|a|\n|-|\n|1|", "|a|\n|-|\n|2|", "|a|\n|-|\n|3|") == "|a|\n|-|\n|2|\n|3|"


def test_a_line_that_one_removed_and_the_other_changed_is_a_clash():
    assert settled(lines("a,b,c"), lines("a,c"), lines("a,B,c")) == lines("a,B,c")


def test_both_are_kept_of_a_long_text_without_repeating_the_rest():
    rest = "\n\n".join(f"Stycke {number}. {'ord ' * 40}slut" for number in range(100))
    assert len(rest) > 17_000
    assert settled(f"{rest}\n\nA", f"{rest}\n\nB", f"{rest}\n\nC") == f"{rest}\n\nB\n\nC"


def test_keeping_both_never_uncovers_a_hidden_part():
    kept = settled("A %%en\ntvå%%", "A %%ett\ntvå%%", "A %%etta\ntvå%%")
    assert ("ett\n" in kept, "etta\n" in kept, text_for(None, kept)) == (True, True, "A\n\nA")
    with pytest.raises(Conflict, match="hidden part"):
        settled("---\nk: a\n---\nA", "---\nk: b\n---\nA", "---\nk: c\n---\nA")


def test_a_version_that_cannot_be_read_loses_neither_text():
    with pytest.raises(Conflict) as met:
        merged_text("Deras", "Min", "0123456789abcdef")
    assert [(each.saved, each.mine) for _label, each in met.value.clashes] == [("Deras", "Min")]


def texts(*own):
    return st.lists(st.sampled_from(["a", "b", "c", "", *own]), max_size=7).map("\n".join).map(str.strip)


@settings(max_examples=400, deadline=None)
@given(texts(), texts("S1", "S2"), texts("M1", "M2"))
def test_keeping_both_keeps_every_new_line_whole_and_once(begun, saved, mine):
    try:
        result = merged_text(saved, mine, version_of(begun))
    except Conflict:
        result = settled(begun, saved, mine)
    for line in ("S1", "S2", "M1", "M2"):
        assert result.split("\n").count(line) == f"{saved}\n{mine}".split("\n").count(line)
    assert set(result.split("\n")) <= {"", *saved.split("\n"), *mine.split("\n")}
