from datetime import timedelta

from django.utils import timezone

from campaign.conflicts import version_of
from sessions.schedule import actions as planning
from sessions.stash.actions import stash_of
from sessions.wrap_up.actions import CharacterOutcome, Outcome, wrap_up
from tests.permissions.walk import ANYONE, EDITORS, GM, MEMBERS, PLAYERS, Route, campaign, character


def planned(cast):
    [session] = planning.schedule(cast.gm, planning.Plan(timezone.now() + timedelta(days=2)))
    return [cast.campaign.pk, session.pk]


def wrapped_up(cast):
    outcome = Outcome(
        {cast.character.pk: CharacterOutcome()}, 2, copper=100, finds="Nyckel", recap="Vi vann."
    )
    return [cast.campaign.pk, wrap_up(cast.gm, None, outcome).pk]


def after_loot(cast):
    wrapped_up(cast)
    return character(cast)


def a_plan(cast):
    return {"day": timezone.localdate() + timedelta(days=3), "time": "18:00", "hours": 4}


def played_today(cast):
    return {
        "played_on": timezone.localdate(),
        "early": 1,
        "improvement": 1,
        f"present_{cast.character.pk}": "on",
    }


def the_key(cast):
    return {"item": stash_of(cast.campaign).items.get().pk, "quantity": 1, "take": "true"}


ROUTES = [
    Route("sessions:list", MEMBERS, campaign),
    Route("sessions:schedule", GM, campaign),
    Route("sessions:schedule", GM, campaign, post=a_plan),
    Route("sessions:move", GM, planned),
    Route("sessions:move", GM, planned, post=a_plan),
    Route("sessions:cancel", GM, planned, post={"cancelled": "true"}),
    Route("sessions:answer", PLAYERS, planned, post={"reply": "yes"}),
    Route("sessions:renew_feed", MEMBERS, campaign, post={}),
    Route("sessions:revoke_feed", MEMBERS, campaign, post={}),
    Route("sessions:feed", ANYONE, lambda cast: [planning.renew_feed(cast.owner).code]),
    Route("sessions:evening", MEMBERS, wrapped_up),
    Route("sessions:wrap_up", GM, planned),
    Route("sessions:wrap_up", GM, planned, post=played_today),
    Route("sessions:wrap_up_unplanned", GM, campaign),
    Route("sessions:wrap_up_unplanned", GM, campaign, post=played_today),
    Route("sessions:undo_wrap_up", GM, wrapped_up, post={}),
    Route("sessions:write_recap", GM, wrapped_up, post={"text": "Nej.", "version": version_of("Vi vann.")}),
    Route("sessions:stash", PLAYERS, campaign),
    Route("sessions:move_coins", EDITORS, after_loot, post={"amount": "5 sp"}),
    Route("sessions:move_item", EDITORS, after_loot, post=the_key),
]
