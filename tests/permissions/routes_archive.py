from accounts.actions import add_stand_in
from campaign.models import Role
from tests.characters.files.uploading import attached
from tests.exchange.archives import exported, own_copy
from tests.permissions.walk import GM, MEMBERS, PLAYERS, SIGNED_IN, Route, campaign


def unclaimed(cast):
    return [cast.campaign.pk, cast.campaign.members.create(user=add_stand_in("Tove"), role=Role.PLAYER).pk]


ROUTES = [
    Route("archive:export", MEMBERS, campaign),
    Route("archive:campaign", GM, campaign),
    Route("archive:own", MEMBERS, campaign),
    Route("archive:ledger", MEMBERS, campaign),
    Route("archive:chronicle", MEMBERS, campaign),
    Route("archive:import", SIGNED_IN),
    Route("archive:import", SIGNED_IN, post=lambda cast: {"file": attached(exported(cast.gm))}),
    Route("archive:bring", PLAYERS, campaign),
    Route("archive:bring", PLAYERS, campaign, lambda cast: {"file": attached(own_copy(cast.owner))}),
    Route("archive:invite_to_seat", GM, unclaimed, {}),
]
