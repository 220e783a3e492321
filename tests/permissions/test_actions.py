"""An action checks its actor itself, whichever page or API called it."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaign.actions import invitations
from campaign.actions.campaigns import create_campaign
from campaign.models import LogEntry, Member, Role
from characters.advancement import awards, improvements
from characters.creation import actions as creation
from characters.models import Currency
from characters.sheet import texts
from characters.undo import reversals
from characters.vitals import rests, wounds
from home.actions import change_settings
from rules.character.build import Choice
from rules.options import Options
from sessions.play.trials import try_waking
from tests.cast import ASLAUG, BJORNULF, client_of, refusal

FP = {Currency.IMPROVEMENT: 6}
EMPTY = texts.version_of("")

FOR_THE_GM = {
    "award": lambda who, hero: awards.award(who, [hero.pk], FP),
    "invite": lambda who, hero: invitations.invite(who, Role.GM, 1),
    "revoke": lambda who, hero: invitations.revoke(who, 1),
    "settings": lambda who, hero: change_settings(who, "Min", "", Options()),
    "rest": lambda who, hero: rests.rest(who),
    "new day": lambda who, hero: rests.new_day(who),
    "enter": lambda who, hero: creation.enter_character(who, "Ärla", ASLAUG, FP),
    "correct": lambda who, hero: creation.correct_attributes(who, hero, BJORNULF),
    "assign": lambda who, hero: creation.assign(who, hero, who.pk),
    "approve": lambda who, hero: creation.approve(who, hero),
    "gift": lambda who, hero: improvements.buy_improvement(who, hero, Choice("life"), gift=True),
    "stated die": lambda who, hero: improvements.buy_improvement(who, hero, Choice("stamina"), die=6),
    "heal": lambda who, hero: wounds.heal(who, hero, 1),
    "stabilise": lambda who, hero: wounds.stabilise(who, hero),
    "revive": lambda who, hero: wounds.revive(who, hero),
}
FOR_EDITORS = {
    "buy": lambda who, hero: improvements.buy_improvement(who, hero, Choice("life")),
    "archetype": lambda who, hero: improvements.take_archetype(who, hero, "mage", {}),
    "undo": lambda who, hero: reversals.undo_entry(who, hero, hero.history.unfiltered().first().pk),
    "rename": lambda who, hero: creation.rename(who, hero, "Ärla"),
    "background": lambda who, hero: texts.write_text(who, hero, "background", "Född", EMPTY),
    "damage": lambda who, hero: wounds.record_damage(who, hero, 1),
    "waking": lambda who, hero: try_waking(who, hero.uid),
    "fate": lambda who, hero: awards.spend_fate_point(who, hero),
}
FOR_THE_OWNER = {
    "notes": lambda who, hero: texts.write_text(who, hero, "notes", "Hemligt", EMPTY),
    "news": lambda who, hero: awards.dismiss_news(who, hero, 1),
}
FOR_PLAYERS = {
    "create": lambda who, hero: creation.create_character(who, "Ärla", ASLAUG),
    "claim": lambda who, hero: creation.claim(who, hero),
}


def ends_in(error, action, who, character):
    try:
        action(who, character)
    except error:
        return True
    return False


@pytest.mark.parametrize(
    ("actions", "kept_out"),
    [
        (FOR_THE_GM, ["owner", "other", "spectator"]),
        (FOR_EDITORS, ["other", "spectator"]),
        (FOR_THE_OWNER, ["gm", "other", "spectator"]),
        (FOR_PLAYERS, ["spectator"]),
    ],
)
def test_an_action_refuses_the_wrong_member_and_logs_nothing(cast, actions, kept_out):
    logged = LogEntry.objects.unfiltered().count()
    for name, action in actions.items():
        for who in kept_out:
            assert ends_in(PermissionDenied, action, getattr(cast, who), cast.character), (name, who)
    assert LogEntry.objects.unfiltered().count() == logged


def test_a_role_that_changed_after_the_page_was_read_counts(cast):
    Member.objects.filter(pk__in=[cast.gm.pk, cast.owner.pk]).update(role=Role.SPECTATOR)
    assert cast.gm.is_gm
    for name, action in FOR_THE_GM.items():
        assert ends_in(PermissionDenied, action, cast.gm, cast.character), name
    for name, action in (FOR_EDITORS | FOR_THE_OWNER | FOR_PLAYERS).items():
        assert ends_in(PermissionDenied, action, cast.owner, cast.character), name


def test_a_character_handed_over_after_the_page_was_read_is_no_longer_mine(cast):
    creation.assign(cast.gm, cast.character, cast.other.pk)
    assert cast.character.owner == cast.owner
    for name, action in (FOR_EDITORS | FOR_THE_OWNER).items():
        assert ends_in(PermissionDenied, action, cast.owner, cast.character), name


def test_someone_removed_after_the_page_was_read_is_an_outsider(cast):
    Member.objects.filter(pk=cast.other.pk).delete()
    assert ends_in(Http404, FOR_PLAYERS["create"], cast.other, None)


@pytest.fixture
def foreign_gm(cast):
    """Aslaug's player, as the GM of another campaign."""
    return create_campaign(cast.owner.user, "Underjorden").members.get()


def test_being_gm_elsewhere_gives_no_hold_on_a_character_here(cast, foreign_gm):
    campaign_wide = ("award", "invite", "settings", "rest", "new day", "enter", "create")
    for name, action in (FOR_THE_GM | FOR_EDITORS | FOR_THE_OWNER | FOR_PLAYERS).items():
        assert name in campaign_wide or ends_in(Http404, action, foreign_gm, cast.character), name
    assert (
        client_of(foreign_gm).post(reverse("characters:approve", args=[cast.character.pk])).status_code == 403
    )


def test_ids_from_another_campaign_do_not_work_in_ones_own(cast, foreign_gm):
    own = creation.enter_character(foreign_gm, "Ärla", ASLAUG, FP)
    invitation, award = invitations.invite(cast.gm, Role.PLAYER, 1), cast.give(fp=1)

    assert refusal(awards.award, foreign_gm, [own.pk, cast.character.pk], FP) == "Choose who gets the points."
    with pytest.raises(Http404):
        invitations.revoke(foreign_gm, invitation.pk)
    with pytest.raises(Http404):
        reversals.undo_entry(foreign_gm, own, award.pk)
    with pytest.raises(Http404):
        creation.assign(foreign_gm, own, cast.other.pk)
    assert cast.fresh().build.points_received == 7


def test_a_player_cannot_undo_another_characters_entry_through_their_own(cast):
    theirs = creation.create_character(cast.other, "Björnulf", BJORNULF)
    with pytest.raises(Http404):
        reversals.undo_entry(cast.owner, cast.character, cast.buy("life", character=theirs).pk)
