"""A veteran has laid down the sword, his player has moved away, and the priest is on loan."""

from campaign.actions import invitations
from campaign.models import Role
from characters.creation import actions as creation
from characters.creation import loans, successions
from dunkel.demo.table import Table, demo_user, player_of
from people import hall, membership
from rules.terms import ATTRIBUTES


def add(table: Table) -> None:
    gm = table.gm
    player = invitations.join(demo_user("demo-utflyttad"), invitations.invite(gm, Role.PLAYER, days=1))
    values = dict(zip(ATTRIBUTES, (2, 1, 0, -1, 0, 1), strict=True))
    veteran = creation.create_character(player, "Gamle Hårek", values, archetype="warrior")
    epitaph = "Höll bron vid Vargvadet en hel natt. Nu håller han bin, och säger att det är värre."
    hall.retire(player, veteran, epitaph)
    membership.leave(player)
    successions.offer_replacement(gm, veteran, gm.pk, 12, gear=True)
    loans.lend(player_of(table.priest), table.priest, player_of(table.scout).pk)
