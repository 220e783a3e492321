"""Archiving, deleting and purging."""

from contextlib import nullcontext
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.actions import archiving, invitations
from campaign.actions.campaigns import create_campaign
from campaign.conflicts import version_of
from campaign.models import Campaign, Role
from characters.creation import actions as creation
from characters.creation import loans
from characters.files import uploads
from characters.gear import purse
from characters.models import Character, Creature
from characters.sheet import texts
from characters.undo import reversals
from dunkel.management.commands import serve
from journal.actions.deletion import delete_page
from journal.models import Page
from people import accounts, hall, membership
from people.purging import Purged, purge
from table import presence
from tests.cast import BJORNULF, PASSWORD, client_of, make_user, refusal, text_of
from tests.characters.files.uploading import character_file
from tests.journal.desk import Desk


def deleted_since(days):
    for model in (Campaign, Creature, Page):
        model.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=days))


def all_rows():
    return {model._meta.label: list(model._base_manager.values()) for model in apps.get_models()}


def test_an_archived_campaign_is_read_but_not_changed_or_joined_until_reopened(cast):
    link = invitations.invite(cast.gm, Role.PLAYER, 7)
    archiving.archive(cast.gm)
    assert "archived" in refusal(cast.give, fp=1)
    assert "archived" in refusal(Desk(cast).write, "Tornet")
    assert refusal(invitations.join, cast.outsider, link) == "The invitation is no longer valid."
    sheet = text_of(client_of(cast.owner).get(cast.character.get_absolute_url()))
    assert "can only be read" in sheet
    assert reverse("characters:damage", args=[cast.character.pk]) not in sheet
    presence.arrive(cast.owner.pk)

    membership.leave(cast.owner)
    archiving.reopen(cast.gm)
    cast.give(fp=1)
    assert cast.fresh().points_received == 7


def test_a_deleted_campaign_is_gone_for_all_and_comes_back_whole(cast):
    link = invitations.invite(cast.gm, Role.PLAYER, 7)
    archiving.delete_campaign(cast.gm)
    gm, owner = client_of(cast.gm), client_of(cast.owner)
    for page in (cast.campaign, cast.character, link):
        assert gm.get(page.get_absolute_url()).status_code == 404
    assert cast.campaign.name in text_of(gm.get("/"))
    assert cast.campaign.name not in text_of(owner.get("/"))
    with pytest.raises(Http404):
        cast.give(fp=1)

    deleted_since(29)
    assert purge() == Purged(0, 0, 0)
    archiving.restore_campaign(cast.gm)
    assert owner.get(cast.character.get_absolute_url()).status_code == 200


def test_after_thirty_days_a_character_and_a_page_are_erased_but_no_one_elses_history(cast):
    friend = creation.create_character(cast.other, "Björnulf", BJORNULF)
    purse.adjust_purse(cast.gm, cast.character, 50)
    gift = purse.give_coins(cast.owner, cast.character, friend.pk, 20)
    hall.delete_character(cast.owner, cast.character)
    delete_page(cast.gm, Desk(cast).write("Tornet"))
    deleted_since(29)
    assert purge() == Purged(0, 0, 0)
    deleted_since(31)
    with pytest.raises(Http404):
        hall.restore_character(cast.gm, cast.character.pk)

    printed = StringIO()
    call_command("purge", stdout=printed)

    assert printed.getvalue() == "Erased campaigns: 0, characters: 1, pages: 1.\n"
    assert [each.name for each in Creature.objects.all()] == ["Björnulf"]
    assert cast.fresh(friend).copper == 20
    assert refusal(reversals.undo_entry, cast.gm, friend, gift.pk) == "This entry cannot be undone."


def test_a_lived_in_campaign_and_its_characters_can_be_erased_to_the_last_row(cast):
    before = all_rows()
    call_command("demo", stdout=StringIO())
    gm = Campaign.objects.exclude(pk=cast.campaign.pk).get().members.get(role=Role.GM)

    with transaction.atomic():
        count = gm.campaign.creatures.filter(is_monster=False).update(deleted_at=timezone.now())
        deleted_since(31)
        assert purge().characters == count > 4
        connection.check_constraints()
        transaction.set_rollback(True)

    archiving.delete_campaign(gm)
    deleted_since(31)
    with pytest.raises(Http404):
        archiving.restore_campaign(gm)
    assert purge().campaigns == 1
    connection.check_constraints()
    changed = {label for label, rows in all_rows().items() if rows != before[label]}
    assert changed == {"accounts.Tally", "accounts.User", "auth.Group"}


def test_the_server_purges_an_hour_later_if_the_database_was_down(monkeypatch):
    slept, outcomes = [], [OperationalError, SystemExit]

    def fail():
        raise outcomes.pop(0)

    monkeypatch.setattr(serve, "time", SimpleNamespace(sleep=slept.append))
    monkeypatch.setattr(serve, "alone_in_database", nullcontext)
    monkeypatch.setattr(serve, "back_up_daily", lambda: None)
    monkeypatch.setattr(serve, "connection", SimpleNamespace(close=lambda: None))
    monkeypatch.setattr(serve, "purge", fail)
    monkeypatch.setattr(serve, "measure_storage", lambda: None)
    with pytest.raises(SystemExit):
        serve._repeat_daily_chores(done=None)
    assert slept == [3600, 3600]


def test_a_deleted_account_leaves_its_deeds_but_no_trace_of_who_it_was(cast):
    user = make_user("Zuleika")
    User.objects.filter(pk=user.pk).update(email="zuleika@example.org")
    seat = invitations.join(user, invitations.invite(cast.gm, Role.SPECTATOR, 1))
    membership.change_role(cast.gm, seat.pk, Role.PLAYER)
    creation.assign(cast.gm, cast.character, seat.pk)
    texts.write_text(seat, cast.character, "notes", "Zuleikas hemlighet", version_of(""))
    hall.retire(seat, creation.create_character(seat, "Björnulf", BJORNULF))
    loans.lend(cast.other, creation.create_character(cast.other, "Ärla", BJORNULF), seat.pk)
    uploads.approve_upload(cast.gm, uploads.upload_character(seat, character_file()).pk)
    page = Desk(cast).write("Tornet", by=seat)
    client, other_device = client_of(None), client_of(user)
    client.post(reverse("accounts:sign_in"), {"username": "Zuleika", "password": PASSWORD})

    assert client.post(reverse("people:delete_account"), {"password": "fel"}).status_code == 422
    assert client.post(reverse("people:delete_account"), {"password": PASSWORD}).url == "/"

    assert "zuleika" not in str(all_rows()).lower()
    assert other_device.get(cast.campaign.get_absolute_url()).status_code == 302
    assert not Character.objects.filter(Q(owner=seat) | Q(borrower=seat)).exists()
    gm = client_of(cast.gm)
    assert "Handed Aslaug to Deleted account" in text_of(gm.get(reverse("home:log", args=[seat.campaign_id])))
    assert "Deleted account" in text_of(gm.get(reverse("people:hall", args=[seat.campaign_id])))
    assert gm.get(page.get_absolute_url()).status_code == 200


def test_the_only_gm_of_others_keeps_the_account_and_all_else_until_they_have_handed_over(cast):
    alone = create_campaign(cast.other.user, "Ensam")
    membership.hand_over(cast.gm, cast.other.pk)
    assert "only GM of Lindormens torn" in refusal(accounts.delete_account, cast.other.user)
    assert cast.other.user.memberships.count() == 2

    membership.hand_over(cast.other, cast.owner.pk)
    accounts.delete_account(cast.other.user)
    assert list(Campaign.objects.exclude(deleted_at=None)) == [alone]
