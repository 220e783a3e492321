from datetime import timedelta

from django.utils import timezone

from campaign.conflicts import version_of
from sessions.actions import planning
from sessions.actions.stash import stash_of
from sessions.actions.wrap_up import Line, Outcome, wrap_up
from tests.permissions.walk import ANYONE, EDITORS, GM, MEMBERS, PLAYERS, Route, campaign, character


def planned(cast):
    [session] = planning.schedule(cast.gm, planning.Plan(timezone.now() + timedelta(days=2)))
    return [cast.campaign.pk, session.pk]


def wrapped_up(cast):
    outcome = Outcome({cast.character.pk: Line()}, 2, copper=100, finds="Nyckel", recap="Vi vann.")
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
    Route("evenings:list", MEMBERS, campaign),
    Route("evenings:schedule", GM, campaign),
    Route("evenings:schedule", GM, campaign, post=a_plan),
    Route("evenings:move", GM, planned),
    Route("evenings:move", GM, planned, post=a_plan),
    Route("evenings:cancel", GM, planned, post={"cancelled": "true"}),
    Route("evenings:answer", PLAYERS, planned, post={"reply": "yes"}),
    Route("evenings:renew_feed", MEMBERS, campaign, post={}),
    Route("evenings:revoke_feed", MEMBERS, campaign, post={}),
    Route("evenings:feed", ANYONE, lambda cast: [planning.renew_feed(cast.owner).code]),
    Route("evenings:evening", MEMBERS, wrapped_up),
    Route("evenings:wrap_up", GM, planned),
    Route("evenings:wrap_up", GM, planned, post=played_today),
    Route("evenings:wrap_up_unplanned", GM, campaign),
    Route("evenings:wrap_up_unplanned", GM, campaign, post=played_today),
    Route("evenings:undo_wrap_up", GM, wrapped_up, post={}),
    Route("evenings:write_recap", GM, wrapped_up, post={"text": "Nej.", "version": version_of("Vi vann.")}),
    Route("evenings:stash", PLAYERS, campaign),
    Route("evenings:move_coins", EDITORS, after_loot, post={"amount": "5 sp"}),
    Route("evenings:move_item", EDITORS, after_loot, post=the_key),
]
