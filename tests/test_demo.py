from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from campaign.actions.campaigns import create_campaign
from campaign.models import Campaign, LogEntry, Role
from characters.loaders import characters_of
from dunkel.demo import story
from dunkel.demo.table import NAME
from dunkel.management.commands import demo
from tests.cast import PASSWORD, client_of, make_user

pytestmark = pytest.mark.django_db


def run_demo():
    printed = StringIO()
    call_command("demo", stdout=printed)
    return dict(line.split()[:2] for line in printed.getvalue().splitlines()[1:])


def opens(name, password):
    return User.objects.get(username=name).check_password(password)


def test_the_demo_is_a_lived_in_campaign_whose_logins_work():
    logins = run_demo()
    campaign = Campaign.objects.get()
    assert len(set(logins.values())) == campaign.members.count() == 5
    for name, password in logins.items():
        client = client_of(None)
        client.post("/account/sign-in/", {"username": name, "password": password})
        assert client.get(campaign.get_absolute_url()).status_code == 200
    aslaug = characters_of(campaign).get(name="Aslaug")
    assert (aslaug.build.level, aslaug.vitals.state) == (2, "wounded")
    assert aslaug.background


def test_a_second_run_renews_the_passwords_and_real_namesakes_are_left_alone():
    namesake, guest = make_user("Demo-SL"), make_user("demo-gäst")
    real = create_campaign(namesake, NAME)
    first = run_demo()
    Campaign.objects.exclude(pk=real.pk).get().members.create(user=guest, role=Role.GM)
    logged = LogEntry.objects.unfiltered().count()

    second = run_demo()

    assert second.keys() == first.keys()
    assert all(opens(name, second[name]) and not opens(name, first[name]) for name in first)
    assert (Campaign.objects.count(), LogEntry.objects.unfiltered().count()) == (2, logged)
    assert opens("Demo-SL", PASSWORD)
    assert opens("demo-gäst", PASSWORD)
    assert (real.members.count(), real.log.unfiltered().count()) == (1, 1)


def test_a_demo_that_fails_halfway_leaves_nothing(monkeypatch):
    monkeypatch.setattr(demo, "_CHAPTERS", (story.begin, lambda table: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        run_demo()
    assert not User.objects.exists()
