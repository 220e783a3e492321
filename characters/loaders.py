"""The queries of the sheet, of awards, and of what a roll does to a creature."""

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from campaign.models import Campaign, Member
from characters.models import ActiveEffect, Character, Creature, PrivateNotes
from characters.models.creatures import CreatureManager
from characters.models.losses import DueLoss
from characters.models.magic import KnownSpell
from characters.models.parts import points_received
from common.prepared import Argument, Prepared, among


def characters_of(campaign: Campaign, *, retired_too: bool = False) -> QuerySet[Character]:
    """Those in play, and on request those in the hall of memory."""
    manager = Character.with_retired if retired_too else Character.objects
    return with_sheet_data(manager).filter(campaign=campaign)


def with_sheet_data(manager: CreatureManager[Character]) -> QuerySet[Character]:
    """With their sheets and their players."""
    return manager.with_sheets().select_related("campaign", "owner__user", "borrower__user")


@Prepared
def names_in_play(campaign_id: Argument) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id).only("name")


@Prepared
def character_by_id(campaign_id: Argument, character_id: Argument) -> QuerySet[Character]:
    return characters_of(campaign_id, retired_too=True).filter(pk=character_id).order_by()


@Prepared
def member_by_character(character_id: Argument, user_id: Argument) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign", "user")
    return members.filter(user=user_id, campaign__creatures=character_id)


_NEEDED_TO_RECEIVE = ("name", "is_monster", "hero_level", "hero_start_level")


@Prepared
def recipients(campaign_id: Argument, ids: Argument) -> QuerySet[Character]:
    characters: QuerySet[Character] = Character.objects.annotate(**points_received())
    return characters.filter(among("pk", ids), campaign=campaign_id).only(*_NEEDED_TO_RECEIVE)


@Prepared
def known_spells(creature_id: Argument) -> QuerySet[KnownSpell, tuple[str, bool]]:
    return KnownSpell.objects.filter(creature=creature_id, void=False).values_list("key", "from_master")


@Prepared
def due_losses(creature_id: Argument) -> QuerySet[DueLoss, tuple[int]]:
    return DueLoss.objects.open().filter(creature=creature_id).values_list("pk")


@Prepared
def private_notes(character_id: Argument, author_id: Argument) -> QuerySet[PrivateNotes]:
    return PrivateNotes.objects.filter(character=character_id, author=author_id)


@Prepared
def effects_until(creature_ids: Argument, moments: Argument) -> QuerySet[ActiveEffect]:
    rows = ActiveEffect.objects.active().annotate(until=KT("stored__until")).select_related("creature")
    return rows.filter(among("creature", creature_ids), among("until", moments, "text"))


@Prepared
def creatures_with_sheet_data(ids: Argument) -> QuerySet[Creature]:
    return Creature.objects.with_sheets().select_related("campaign").filter(among("pk", ids))
