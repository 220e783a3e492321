"""From the fallen or a hoard to a card, and from the card to the party."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from django.shortcuts import get_object_or_404

from adventures.access import hoard_of, notify
from adventures.actions.stocking import contents_of
from adventures.loot_cards import lines_left
from adventures.models import Claim, Hoard, Loot, LootLine, LootShowing
from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.gear import stacks
from characters.gear.library import Library
from characters.models import Character
from characters.vitals.history import record
from journal.actions.sharing import take_down
from journal.stage import shown_in
from monsters.models import Individual
from rolls.actions import throw
from rules.dice import Dice
from rules.gear import money, shopping
from rules.gear.hoards import Contents, Lot, treasure_of
from rules.gear.loot import Find
from rules.tables.entries import MAX_COPPER
from rules.text import Refused, Text
from sessions.play import scenes
from sessions.play.placing import living_party
from sessions.play.table_access import TableAccess, Uid
from sessions.stash.actions import approved, open_stash, pay_shares, share_coins, shares_told

_LONGEST_HINT = 1000
_NOTHING = Text("There is nothing in it.", "Det finns ingenting i det.")


def _rolled(changing: CampaignChange, hoards: Iterable[Contents]) -> tuple[int, list[Find]]:
    rolled = [each.rolled(lambda dice: throw(changing, dice).total) for each in hoards]
    return min(MAX_COPPER, sum(copper for copper, _finds in rolled)), [
        each for _copper, finds in rolled for each in finds
    ]


def _add_lines(loot: Loot, finds: Iterable[Find]) -> list[LootLine]:
    """Like things share a line."""
    counts = Counter[Find]()
    for each in finds:
        counts[each._replace(quantity=1)] += each.quantity
    lots = {Lot.of(find): count for find, count in counts.items()}
    return LootLine.objects.bulk_create(
        LootLine(loot=loot, stored=lot.model_dump(mode="json", exclude_defaults=True), quantity=count)
        for lot, count in lots.items()
    )


def _card(
    changing: CampaignChange, copper: int, finds: Sequence[Find], hoard: Hoard | None = None, hint: str = ""
) -> Loot:
    loot = changing.campaign.loot.create(copper=copper, hoard=hoard, hint=hint[:_LONGEST_HINT])
    _add_lines(loot, finds)
    notify(changing)
    return loot


def end_fight(actor: Member, token: FormToken = None) -> LogEntry:
    """What the fallen monsters had becomes a card for the GM."""
    with gm_change(actor, token) as changing:
        campaign, table = changing.campaign, TableAccess(changing.actor)
        down = [each for each in table.in_fight() if isinstance(each, Individual) and not each.vitals.can_act]
        looted = Individual.objects.filter(pk__in=[each.pk for each in down], history__kind=LogKind.LOOT)
        fallen = [each for each in down if each.pk not in set(looted.values_list("pk", flat=True))]
        entry = scenes.end_fight(changing.actor)
        refs = Library(campaign).refs if fallen else {}
        copper, finds = _rolled(changing, (treasure_of(each.block, campaign.book, refs) for each in fallen))
        gear = [
            Find(item.quantity, item.table, item.key, item.name, "", item.enchantment)
            for each in fallen
            for item in each.carried
        ]
        hint = " · ".join(
            dict.fromkeys(
                f"{each.block.name}: {each.block.treasure}" for each in fallen if each.block.treasure
            )
        )
        if copper or finds or gear or hint:
            record(
                changing, fallen, LogKind.LOOT, Text("Rolled the loot", "Slog fram bytet"), same_sheet=True
            )
            _card(changing, copper, [*finds, *gear], hint=hint)
        notify(changing)
        return entry


def find_hoard(actor: Member, hoard_id: int, token: FormToken = None) -> Loot:
    with gm_change(actor, token) as changing:
        hoard = hoard_of(changing.actor, hoard_id)
        if hoard.loot.exclude(is_open=False, is_shown=False).exists():
            raise Refused(Text("{name} is already found.", "{name} är redan hittad.").format(name=hoard.name))
        return _card(changing, *_rolled(changing, [hoard.contents]), hoard)


def make_loot(actor: Member, text: str, token: FormToken = None) -> Loot:
    with gm_change(actor, token) as changing:
        copper, finds = _rolled(changing, [contents_of(changing, text)])
        if not (copper or finds):
            raise Refused(_NOTHING)
        return _card(changing, copper, finds)


def hand_out_coins(actor: Member, copper: Dice, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        if not 0 < (total := throw(changing, copper).total) <= MAX_COPPER:
            raise Refused(_NOTHING)
        return share_coins(changing, _sharers(changing), total, at_table=True)


def _sharers(changing: CampaignChange) -> list[Character]:
    return [each for each in living_party(TableAccess(changing.actor)) if isinstance(each, Character)]


def put_away_loot(changing: CampaignChange, **_signal: object) -> None:
    """What is left of the shown cards is already in the stash."""
    if changing.campaign.loot.filter(is_shown=True, is_open=True).update(is_open=False):
        notify(changing, players_too=True)


def show_loot(
    actor: Member,
    loot_id: int,
    token: FormToken = None,
    *,
    line_ids: Collection[int] | None = None,
    copper: int | None = None,
    more: str = "",
) -> LogEntry:
    """The coins are split, and the things of these lines go in the stash, from where they are claimed."""
    with gm_change(actor, token) as changing:
        campaign, library = changing.campaign, Library(changing.campaign)
        loot = get_object_or_404(campaign.loot, pk=loot_id)
        if loot.is_shown:
            raise Refused(Text("The loot is already shown.", "Bytet är redan visat."))
        lines = [each for each in loot.lines.filter(item=None) if line_ids is None or each.pk in line_ids]
        more_copper, finds = _rolled(changing, [contents_of(changing, more)])
        lines += _add_lines(loot, finds)
        loot.copper = min(MAX_COPPER, (loot.copper if copper is None else copper) + more_copper)
        items = [item for each in lines for item in library.items_of(changing, each.lot.found(each.quantity))]
        if not (items or loot.copper):
            raise Refused(_NOTHING)
        counts = Counter[Text]()
        for item in items:
            counts[item.label(campaign.book)] += item.quantity
        found = [
            *[money.written(loot.copper)] * bool(loot.copper),
            *(shopping.counted(*each) for each in counts.items()),
        ]
        text = Text("The party finds {what}", "Sällskapet hittar {what}").format(what=Text.listed(found))
        stash, sharers = open_stash(changing), _sharers(changing) if loot.copper else []
        text = Text.join(filter(None, [text, shares_told(sharers, loot.copper)]), ". ")
        entry = record(
            changing, [*sharers, stash], LogKind.LOOT, text, undo=Undo.GM, at_table=True, same_sheet=True
        )
        LootLine.objects.bulk_create(
            LootLine(loot=loot, item=stacks.add(stash, entry, item, item.quantity), quantity=item.quantity)
            for item in items
        )
        LootShowing.objects.create(entry=entry, loot=loot)
        pay_shares(entry, sharers, stash, loot.copper)
        if items:
            put_away_loot(changing)
        if items and shown_in(campaign.pk):
            take_down(changing.actor)  # It would lie over the card.
        loot.is_shown, loot.is_open = True, bool(items)
        loot.save()
        notify(changing, players_too=True)
        return entry


def claim(actor: Member, loot_id: int, line_id: int, creature: Uid, token: FormToken = None) -> LogEntry:
    """One of the line. Of two who tap at once, the first gets it."""
    with change(actor, token) as changing:
        loot = get_object_or_404(require_player(changing.actor).campaign.loot, pk=loot_id, is_shown=True)
        hero = get_object_or_404(Character, pk=TableAccess(changing.actor).commanded(creature).pk)
        hero, line = approved(changing, hero), get_object_or_404(loot.lines, pk=line_id, item__isnull=False)
        item = next((each.item for each, left in lines_left([loot.pk]) if each == line and left), None)
        if not item:
            raise Refused(Text("Someone else was quicker.", "Någon annan hann före."))
        text = Text("{name} takes {what}", "{name} tar {what}").format(
            name=hero.name, what=item.label(changing.campaign.book)
        )
        entry = record(changing, [hero, item.creature], LogKind.STASH, text, undo=Undo.GM, at_table=True)
        stacks.remove(item, entry, 1)
        stacks.add(hero, entry, item, 1)
        Claim.objects.create(entry=entry, line=line)
        return entry


def set_loot_open(actor: Member, loot_id: int, is_open: bool, token: FormToken = None) -> Loot:
    with gm_change(actor, token) as changing:
        loot = get_object_or_404(changing.campaign.loot, pk=loot_id)
        loot.is_open = is_open
        loot.save(update_fields=["is_open"])
        notify(changing, players_too=loot.is_shown)
        return loot
