"""What a viewer may not see is in nothing that they receive."""

import pytest
from django.urls import reverse

from campaign.actions.invitations import invite
from campaign.models import Role
from characters.creation import actions as creation
from characters.sheet import texts
from characters.vitals import wounds
from tests.cast import client_of, text_of
from tests.permissions.test_every_route import ROUTES
from tests.permissions.walk import campaign, character

EMPTY = texts.version_of("")


def everything_for(who, cast):
    """Every page and download about the campaign or Aslaug that `who` can open, as one text."""
    client = client_of(who)
    routes = [route for route in ROUTES if route.post is None and route.args in (campaign, character)]
    replies = [client.get(reverse(route.name, args=route.args(cast))) for route in routes]
    return "".join(reply.getvalue().decode(errors="replace") for reply in [client.get("/"), *replies])


@pytest.mark.parametrize(("who", "open_sheets"), [("spectator", True), ("other", False)])
def test_a_closed_sheet_gives_name_level_and_state_but_no_numbers(cast, who, open_sheets):
    cast.set_options(open_sheets=open_sheets)
    cast.give(fp=6, fate=597, reason="Drakskatten")
    wounds.record_damage(cast.gm, cast.character, 1)
    texts.write_text(cast.owner, cast.character, "background", "Hittebarn", EMPTY)
    secrets = (">597<", "<small>/7<", "Drakskatten", "Hittebarn")

    seen = everything_for(getattr(cast, who), cast)

    assert all(word in seen for word in ("Aslaug", "Level 2", "Wounded"))
    assert [secret for secret in secrets if secret in seen] == []
    assert all(secret in everything_for(cast.gm, cast) for secret in secrets)


def test_private_notes_reach_no_gm_no_other_player_and_no_later_owner(cast):
    texts.write_text(cast.owner, cast.character, "notes", "Jag stal ringen", EMPTY)
    assert "Jag stal ringen" in everything_for(cast.owner, cast)
    for who in (cast.gm, cast.other):
        assert "stal ringen" not in everything_for(who, cast)

    for heir in (cast.gm, cast.other):
        creation.assign(cast.gm, cast.character, heir.pk)
        assert "stal ringen" not in everything_for(heir, cast)
        # Nor by way of the saved version that a conflict shows.
        url = reverse("characters:write_text", args=[cast.character.pk, "notes"])
        conflict = client_of(heir).post(url, {"text": "Mina", "version": "stale"})
        assert conflict.status_code == 422
        assert "stal ringen" not in text_of(conflict)

    creation.assign(cast.gm, cast.character, cast.owner.pk)
    assert texts.read_text(cast.owner, cast.fresh(), "notes") == "Jag stal ringen"


def test_writing_private_notes_leaves_no_trace_in_the_log_or_the_revisions(cast):
    def traces():
        cast.campaign.refresh_from_db()
        return cast.campaign.log.unfiltered().count(), cast.campaign.gm_revision

    before = traces()
    texts.write_text(cast.owner, cast.character, "notes", "Jag stal ringen", EMPTY)
    assert traces() == before


def test_only_a_gm_sees_an_invitation(cast):
    code = invite(cast.gm, Role.GM, 1).code
    assert code in everything_for(cast.gm, cast)
    assert code not in everything_for(cast.owner, cast)
