"""Who may see a log entry."""

import pytest

from campaign.actions.withdrawal import withdraw
from campaign.change import change
from campaign.models import LogEntry, Undo
from characters.undo.reversals import reverse
from rules.text import Text
from sessions.play.chat import say


def readers(cast, entry):
    everyone = {name: getattr(cast, name) for name in ("gm", "owner", "other", "spectator")}
    for member in everyone.values():
        member.campaign.refresh_from_db()
        member.campaign.__dict__.pop("options", None)
    return {name for name, each in everyone.items() if entry in cast.campaign.log.seen_by(each)}


def test_the_log_cannot_be_read_without_saying_for_whom(cast):
    for log in (LogEntry.objects, cast.campaign.log, cast.character.history):
        assert not any(hasattr(log, name) for name in ("filter", "exclude", "get", "first", "values_list"))
        with pytest.raises(TypeError, match="Say who reads"):
            log.all()


def test_a_whisper_is_for_its_two_ends_and_not_for_the_gm(cast):
    assert readers(cast, say(cast.owner, "psst", to_id=cast.other.pk)) == {"owner", "other"}
    assert readers(cast, say(cast.owner, "psst", to_id=cast.gm.pk)) == {"owner", "gm"}
    assert readers(cast, say(cast.owner, "hej")) == {"gm", "owner", "other", "spectator"}


def test_a_gm_who_views_as_a_player_hears_no_whisper(cast):
    whisper = say(cast.owner, "psst", to_id=cast.other.pk)
    cast.owner.viewed_by = cast.gm
    assert whisper not in cast.campaign.log.seen_by(cast.owner)


def test_what_happens_to_a_sheet_is_as_open_as_the_sheet(cast):
    purchase = cast.buy("life")
    cast.set_options(open_sheets=True)
    assert readers(cast, purchase) == {"gm", "owner", "other"}
    cast.set_options(open_sheets=False)
    assert readers(cast, purchase) == {"gm", "owner"}


def test_a_withdrawn_entry_and_its_reversal_are_the_gms_alone(cast):
    with change(cast.gm) as changing:
        shown = changing.log("journal", Text.same("Mördaren"), at_table=True, undo=Undo.GM)
        reversal = reverse(changing, shown)
    assert len(readers(cast, shown)) == len(readers(cast, reversal)) == 4
    with change(cast.gm) as changing:
        withdraw(changing, shown)
    assert readers(cast, shown) == readers(cast, reversal) == {"gm"}
    assert not cast.campaign.log.told_to_all().exists()
