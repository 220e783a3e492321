"""A hero who is ready to play, made through the same steps as any other."""

from collections.abc import Mapping

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member
from characters.access import Right, load
from characters.advancement.improvements import add_archetype
from characters.creation.actions import begin, rename, set_attributes
from characters.faces import uid_with_face
from characters.gear.purse import has_had_starting_gold, roll_starting_gold
from characters.gear.shop import buy_kit
from characters.magic.spells import choose_starting_spells
from characters.models import Character, Currency
from characters.undo.reversals import reverse, undoable_archetype
from rules.character.heroes import HEROES, Hero
from rules.gear import kits
from rules.text import Refused, Text

_STEPS_OF_MAKING = (LogKind.KIT, LogKind.STARTING_SPELLS, LogKind.PURCHASE, LogKind.ARCHETYPE)
_HAS_BEGUN = Text(
    "Play has begun, so only the GM can change that.", "Spelet har börjat, så bara SL kan ändra det."
)


def lot_of(player: Member) -> int:
    """For the face and the names that a player is offered. Those who join in turn get different colours."""
    return 11 * player.pk + 3 * Character.with_deleted.filter(owner=player).count()


def make_hero(actor: Member, key: str, name: str, token: FormToken = None) -> Character:
    with change(actor, token) as changing:
        owner, options, hero = require_player(changing.actor), changing.campaign.options, HEROES[key]
        character = begin(
            changing,
            name,
            hero.attributes_summing_to(options.attribute_sum),
            {Currency.IMPROVEMENT: options.starting_points},
            owner=owner,
            uid=uid_with_face(lot_of(owner)),
        )
        return _fit_out(changing, character, hero)


def swap_hero(actor: Member, character: Character, key: str, name: str, token: FormToken = None) -> Character:
    """The gold and the stamina die stay as they fell, so that swapping is no re-roll."""
    with change(actor, token) as changing:
        character, hero = _before_play(changing, character), HEROES[key]
        for entry in character.history.seen_by(changing.actor).filter(
            kind__in=_STEPS_OF_MAKING, reversal=None
        ):
            reverse(changing, entry)
        character = load(changing, character)
        values = hero.attributes_summing_to(sum(character.attributes.values()))
        if values != character.attributes:
            set_attributes(changing, character, values)
        if name != character.name:
            rename(changing.actor, character, name)
        return _fit_out(changing, load(changing, character), hero)


def change_start(
    actor: Member, character: Character, attributes: Mapping[str, int], token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        return set_attributes(changing, _before_play(changing, character), attributes)


def _before_play(changing: CampaignChange, character: Character) -> Character:
    character = load(changing, character, Right.OWN)
    if not undoable_archetype(changing.actor, character):
        raise Refused(_HAS_BEGUN)
    return character


def _fit_out(changing: CampaignChange, character: Character, hero: Hero) -> Character:
    player = changing.actor
    add_archetype(changing, character, hero.key, {})
    if spells := hero.first_spells(load(changing, character).sheet):
        choose_starting_spells(player, character, spells)
    if not has_had_starting_gold(character):
        roll_starting_gold(player, character)
    character = load(changing, character)
    if kits.outfit(character.build, character.copper, changing.campaign.book).pieces:
        buy_kit(player, character)
    return character
