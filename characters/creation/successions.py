"""Replacing a character who is in the hall of memory."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Role, Undo
from characters.access import Right, load
from characters.advancement import ledger
from characters.creation import actions as creation
from characters.gear import stacks
from characters.models import Character, Currency, Succession
from characters.vitals.history import record
from rules.character.advancement import check_creation_values
from rules.gear import money
from rules.gear.shopping import counted
from rules.text import Refused, Text


def offer_replacement(
    actor: Member,
    character: Character,
    player_id: int,
    points: int,
    token: FormToken = None,
    *,
    coins: bool = False,
    gear: bool = False,
) -> LogEntry:
    """A new offer takes the place of one that waits."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE, retired_too=True)
        if not character.retired_at:
            reason = Text("{name} is still in play.", "{name} är fortfarande med i spelet.")
            raise Refused(reason.format(name=character.name))
        player = changing.campaign.members.exclude(role=Role.SPECTATOR).filter(pk=player_id).first()
        if not player:
            raise Refused(Text("Choose a player in the campaign.", "Välj en spelare i kampanjen."))
        terms = {"player": player, "points": points, "inherits_coins": coins, "inherits_gear": gear}
        Succession.objects.update_or_create(predecessor=character, defaults=terms)
        text = Text(
            "A replacement for {name}, with {points} FP, may be made by",
            "En ersättare för {name}, med {points} FP, får skapas av",
        ).format(name=character.name, points=points)
        return record(changing, character, LogKind.SUCCESSION, text, subject=player, same_sheet=True)


def withdraw_replacement(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE, retired_too=True)
        _waiting(character).delete()
        text = Text("Withdrew the offer to replace {name}", "Drog tillbaka erbjudandet att ersätta {name}")
        return record(
            changing, character, LogKind.SUCCESSION, text.format(name=character.name), same_sheet=True
        )


def succession_for(member: Member, predecessor: Character) -> Succession:
    succession = Succession.objects.filter(predecessor=predecessor, player=member).first()
    if not succession:
        raise PermissionDenied(_("Ask the game master to let you make a replacement."))
    return succession


def make_replacement(
    actor: Member,
    predecessor: Character,
    name: str,
    attributes: Mapping[str, int],
    token: FormToken = None,
    *,
    archetype: str = "",
    picks: Mapping[str, str] | None = None,
) -> Character:
    """It needs no approval: the GM has asked for it."""
    with change(actor, token) as changing:
        predecessor = load(changing, predecessor, Right.GLANCE, retired_too=True)
        succession = succession_for(changing.actor, predecessor)
        check_creation_values(attributes, changing.campaign.options.attribute_sum)
        points = {Currency.IMPROVEMENT: succession.points}
        heir = creation.begin(changing, name, attributes, points, owner=changing.actor)
        heir.approved = True
        heir.save(update_fields=["approved"])
        text = Text("{heir} takes the place of {name}", "{heir} tar över efter {name}")
        both = [predecessor, heir]
        record(
            changing, both, LogKind.SUCCESSION, text.format(heir=name, name=predecessor.name), same_sheet=True
        )
        _inherit(changing, succession, predecessor, heir)
        succession.delete()
        return creation.with_archetype(changing, load(changing, heir), archetype, picks)


def _waiting(character: Character) -> Succession:
    if succession := Succession.objects.filter(predecessor=character).first():
        return succession
    raise Refused(Text("No replacement is waiting to be made.", "Ingen ersättare väntar på att skapas."))


def _inherit(
    changing: CampaignChange, succession: Succession, predecessor: Character, heir: Character
) -> None:
    copper = predecessor.copper if succession.inherits_coins else 0
    items = predecessor.carried if succession.inherits_gear else []
    estate = [counted(item.label(changing.campaign.book), item.quantity) for item in items]
    if copper:
        estate.insert(0, money.written(copper))
    if not estate:
        return
    text = Text("{heir} inherited from {name}: {estate}", "{heir} ärvde efter {name}: {estate}")
    text = text.format(heir=heir.name, name=predecessor.name, estate=Text.join(estate))
    entry = record(changing, [predecessor, heir], LogKind.INHERITANCE, text, undo=Undo.GM)
    ledger.post(predecessor, entry, Currency.COPPER, -copper)
    ledger.post(heir, entry, Currency.COPPER, copper)
    for item in items:
        stacks.add(heir, entry, item, item.quantity)
        stacks.remove(item, entry, item.quantity)
