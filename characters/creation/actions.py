"""Making a character, correcting it, and deciding who plays it."""

from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Role
from characters.access import Right, load
from characters.advancement.awards import give_points
from characters.advancement.hero_points import settle_hero_points
from characters.advancement.improvements import add_archetype
from characters.gear.purse import fill_purse
from characters.models import Character, Currency
from characters.vitals.history import record
from rules.character.advancement import check_creation_values
from rules.character.build import level_of
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES
from rules.text import Refused, Text, signed

MAX_PER_PLAYER = 50
_NOT_FREE = Text("That character is not free to claim.", "Den figuren är inte ledig.")


def create_character(
    actor: Member,
    name: str,
    attributes: Mapping[str, int],
    token: FormToken = None,
    *,
    archetype: str = "",
    picks: Mapping[str, str] | None = None,
) -> Character:
    """The actor's own character, by the campaign's options."""
    with change(actor, token) as changing:
        options = changing.campaign.options
        check_creation_values(attributes, options.attribute_sum)
        owner = require_player(changing.actor)
        character = begin(
            changing, name, attributes, {Currency.IMPROVEMENT: options.starting_points}, owner=owner
        )
        return with_archetype(changing, character, archetype, picks)


def enter_character(
    actor: Member,
    name: str,
    attributes: Mapping[str, int],
    points: Mapping[Currency, int],
    token: FormToken = None,
    *,
    guest_name: str = "",
    any_sum: bool = False,
    archetype: str = "",
    picks: Mapping[str, str] | None = None,
    die: int | None = None,
    copper: int = 0,
    is_new: bool = False,
) -> Character:
    """The GM copies a character from paper, and plays it until a player claims it.

    `die` is the archetype's stamina die. One that `is_new` has yet to roll its gold and meet its master.
    """
    with gm_change(actor, token) as changing:
        check_creation_values(attributes, None if any_sum else changing.campaign.options.attribute_sum)
        character = begin(
            changing, name, attributes, points, guest_name=guest_name, claimable=True, from_paper=not is_new
        )
        if copper or not is_new:
            fill_purse(changing, character, copper)
        return with_archetype(changing, character, archetype, picks, die)


def new_character(changing: CampaignChange, owner: Member | None = None, **fields: Any) -> Character:
    character = Character(campaign=changing.campaign, **fields)
    if owner:
        _give_to(character, owner)
    character.save()
    return character


def _give_to(character: Character, owner: Member) -> None:
    """A player's second and later characters wait for the GM's approval."""
    # Those out of play count too, or each could be retired to make way for more starting gold.
    played = Character.with_deleted.filter(owner=owner).count()
    if played >= MAX_PER_PLAYER:
        reason = Text(
            "A player can have at most {limit} characters.", "En spelare kan ha högst {limit} figurer."
        )
        raise Refused(reason.format(limit=MAX_PER_PLAYER))
    character.owner, character.approved = owner, owner.is_gm or not played


def begin(
    changing: CampaignChange,
    name: str,
    attributes: Mapping[str, int],
    points: Mapping[Currency, int],
    **fields: Any,
) -> Character:
    character = new_character(
        changing, name=name, attributes={key: attributes[key] for key in ATTRIBUTES}, **fields
    )
    text = Text("Created {name}: {values}", "Skapade {name}: {values}")
    record(changing, character, LogKind.CREATED, text.format(name=name, values=_listed(character.attributes)))
    character.points_received = 0
    if any(points.values()):
        give_points(changing, {character: points})
    settle_hero_points(changing, character, level_of(character.points_received))
    character = load(changing, character)
    character.seen_entry, character.seen_level = character.history.unfiltered().first(), character.build.level
    character.save(update_fields=["seen_entry", "seen_level"])
    return character


def with_archetype(
    changing: CampaignChange,
    character: Character,
    key: str,
    picks: Mapping[str, str] | None,
    die: int | None = None,
) -> Character:
    if key:
        add_archetype(changing, character, key, picks or {}, die)
    return character


def _listed(attributes: Mapping[str, int]) -> Text:
    return Text.join(Text.join([ATTRIBUTES[key], Text.same(signed(v))], " ") for key, v in attributes.items())


def rename(actor: Member, character: Character, name: str, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        text = Text("{old} is now called {new}", "{old} heter nu {new}").format(old=character.name, new=name)
        character.name = name
        character.save(update_fields=["name"])
        return record(changing, character, LogKind.RENAMED, text, same_sheet=True)


def correct_attributes(
    actor: Member,
    character: Character,
    attributes: Mapping[str, int],
    reason: str = "",
    token: FormToken = None,
    *,
    any_sum: bool = False,
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        return set_attributes(changing, character, attributes, reason, any_sum=any_sum)


def set_attributes(
    changing: CampaignChange,
    character: Character,
    attributes: Mapping[str, int],
    reason: str = "",
    *,
    any_sum: bool = False,
) -> LogEntry:
    """The sum may stay what it was, even if the campaign's has changed since."""
    before = character.attributes
    same_sum = sum(attributes.values()) == sum(before.values())
    check_creation_values(
        attributes, None if any_sum or same_sum else changing.campaign.options.attribute_sum
    )
    changed = [key for key in ATTRIBUTES if attributes[key] != before[key]]
    if not changed:
        raise Refused(Text("No value was changed.", "Inget värde är ändrat."))
    if changing.campaign.options.attribute_cap:
        _check_cap(character, {key: attributes[key] - before[key] for key in changed})
    text = Text(
        "Corrected the starting values of {name} from {old} to {new}",
        "Rättade startvärdena för {name} från {old} till {new}",
    )
    old, new = (_listed({key: values[key] for key in changed}) for values in (before, attributes))
    character.attributes = {key: attributes[key] for key in ATTRIBUTES}
    character.save(update_fields=["attributes"])
    return record(
        changing,
        character,
        LogKind.CORRECTED,
        text.format(name=character.name, old=old, new=new),
        reason=reason,
    )


def _check_cap(character: Character, steps: Mapping[str, int]) -> None:
    for key, step in steps.items():
        if step > 0 and (value := character.build.attribute(key) + step) > ATTRIBUTE_LIMIT:
            reason = Text(
                "With what is bought, {name} would be {value}, but it stops at +{limit}.",
                "Med det som är köpt skulle {name} bli {value}, men gränsen är +{limit}.",
            )
            raise Refused(reason.format(name=ATTRIBUTES[key], value=signed(value), limit=ATTRIBUTE_LIMIT))


def assign(
    actor: Member,
    character: Character,
    owner_id: int | None,
    token: FormToken = None,
    *,
    guest_name: str = "",
    claimable: bool = False,
) -> LogEntry:
    """Hand the character to a member, or with no `owner_id` to the GM."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        players = changing.campaign.members.exclude(role=Role.SPECTATOR)
        owner = get_object_or_404(players, pk=owner_id) if owner_id else None
        character.approved = True
        return hand_to(changing, character, owner, guest_name=guest_name, claimable=claimable)


def hand_to(
    changing: CampaignChange,
    character: Character,
    owner: Member | None,
    *,
    guest_name: str = "",
    claimable: bool = False,
) -> LogEntry:
    """For good, so any loan ends."""
    character.owner, character.borrower = owner, None
    character.guest_name = "" if owner else guest_name
    character.claimable = claimable and not owner
    character.save(update_fields=["owner", "borrower", "guest_name", "claimable", "approved"])
    changing.notify("table")
    text = Text("Handed {name} to", "Lämnade över {name} till")
    if not owner:
        text = Text("The GM plays {name}", "SL spelar {name}")
    return record(
        changing,
        character,
        LogKind.ASSIGNED,
        text.format(name=character.name),
        subject=owner,
        same_sheet=True,
    )


def claim(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        player = require_player(changing.actor)
        character = load(changing, character, Right.GLANCE)
        if not character.claimable:
            taken = Text("Someone has already claimed {name}.", "Någon har redan tagit över {name}.")
            raise Refused(taken.format(name=character.name) if character.owner_id else _NOT_FREE)
        _give_to(character, player)
        character.approved = True  # The GM has offered it.
        character.claimable, character.guest_name, character.borrower = False, "", None
        character.save(update_fields=["owner", "borrower", "approved", "claimable", "guest_name"])
        text = Text("Took over {name}", "Tog över {name}").format(name=character.name)
        return record(changing, character, LogKind.CLAIMED, text, same_sheet=True)


def approve(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        character.approved = True
        character.save(update_fields=["approved"])
        text = Text("Approved {name}", "Godkände {name}").format(name=character.name)
        return record(changing, character, LogKind.APPROVED, text, same_sheet=True)
