"""What players get of a text, and what their edits do to the rest of it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaign.hidden import text_for
from campaign.reinsertion import with_hidden_parts
from rules.text import Refused


@pytest.mark.parametrize(
    ("stored", "seen"),
    [
        ("Vänlig. %%Varulv.%% Glad.", "Vänlig. Glad."),
        ("Vänlig %%varulv%%.", "Vänlig."),
        ("En %%varulv%%man", "En man"),
        ("A\n\n%%var\n\nulv%%\n\nB", "A\n\nB"),
        ("A\n\n<!-- varulv -->\n%%ulv%%\nB", "A\n\nB"),
        ("- A\n%%varulv%%\n- B", "- A\n- B"),
        ("A %%varulv, aldrig stängd\n\nulv", "A"),
        ("A\n\n<!-- varulv", "A"),
        ("```\n%%varulv%%\n```", "```\n```"),
        ("A\n\n[//]: # (varulv)", "A"),
        ("\ufeff---\r\nart: varulv\r\n---\r\nA", "A"),
        ("---\nart: varulv\n...\n\n%%ulv%%\n\nA", "A"),
        ("[[Varulven|han]] och [[Varulven\\|hon]]", "han och hon"),
        ("[han](Folk/Varulven%20Ulf.md#Natt)", "han"),
        ("[[Varulven|han %%ulv%% där]]", "han där"),
        ("[[Varulven|han [själv]\ndär]]", "han [själv]\ndär"),
        (f"[[{'Varulv ' * 50}|han]]", "han"),
    ],
)
def test_players_get_no_hidden_part_nor_a_gap_where_it_stood(stored, seen):
    assert text_for(None, stored) == seen


@pytest.mark.parametrize(
    "text",
    ["50 % av 20 %", "---\n\nKära vän\n\n---", "A\n\n---\nb: c\n---", "[[Byn]]", "[x](https://a.se/b.md)"],
)
def test_what_only_resembles_a_hidden_part_stays(text):
    assert text_for(None, text) == text


STORED = (
    "---\nart: ulv\n---\nHos [[Ulfhild|värdinnan]] är det lugnt. %%Inte alls.%%\n\n<!-- brunnen -->\n\nSlut."
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hos", "Hemma hos"),
        ("lugnt", "stökigt"),
        ("Slut.", "Slut.\n\nMer."),
        ("Slut.", "Fortsättning följer"),
        (" är det", ", sägs det, är det"),
    ],
)
def test_hidden_parts_stay_in_their_places_through_an_edit(old, new):
    edited = text_for(None, STORED).replace(old, new)
    assert with_hidden_parts(edited, STORED) == STORED.replace(old, new)


def test_a_link_follows_its_words_and_outlives_them_as_a_comment():
    stored = "Ett [[Ulfhild|värdinnan]].\n\nTvå långa rader om något annat."
    moved = with_hidden_parts("Två långa rader om något annat.\n\nEtt värdinnan.", stored)
    assert moved == "Två långa rader om något annat.\n\nEtt [[Ulfhild|värdinnan]]."
    assert with_hidden_parts("Inget.", stored) == "Inget.\n\n%%[[Ulfhild|värdinnan]]%%"


WORDS = ["a", "b c", " ", "\n", "\n\n", "x", "."]
SECRETS = ["%%S1%%", "<!-- S2\nS2 -->", "[[S3|x]]", " %%S4%% ", "[x](S5.md)"]
MARKS = ["%%", "%", "<!--", "-->", "[[", "]]", "|", "`", "\\", "---\n", "k: v\n"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


@settings(max_examples=400, deadline=None)
@given(
    st.sampled_from(["", "---\nk: S6\n---\n"]),
    texts(WORDS + SECRETS),
    st.sampled_from(["", "%%S7"]),
    texts(WORDS + MARKS),
    st.integers(0, 20),
    st.integers(0, 5),
)
@example("", "a %%S1%% b", "", "%%", 0, 0)
@example("---\nk: S6\n---\n", "a", "", "---\nk: v\n---\n", 0, 0)
def test_no_edit_uncovers_or_destroys_a_hidden_part(front, body, unclosed, typed, place, dropped):
    stored = (front + body + unclosed).strip()
    seen = text_for(None, stored)
    edited = (seen[:place] + typed + seen[place + dropped :]).strip()
    try:
        result = with_hidden_parts(edited, stored)
    except Refused:
        assert set(typed) & set("%<[")
        return
    assert "S" not in text_for(None, result, is_own=lambda content: content in edited)
    assert all(result.count(f"S{number}") == stored.count(f"S{number}") for number in range(1, 8))
