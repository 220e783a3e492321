"""Using things at the table: potions, scrolls, charges and arrows."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, Member
from campaign.warnings import warn
from characters.gear import stacks, things
from characters.models import Creature, Item, MagicThing
from characters.models.things import ChargeSpent
from characters.vitals.history import sheet_changed
from common import statements
from rules.gear import ammunition
from rules.gear.things import use_of
from rules.magic.judging import left_to_the_gm, reminder
from rules.magic.uses import Use
from rules.play.aiming import using
from rules.terms import BASE_DC
from rules.text import Refused, Text
from sessions.models import FollowUp
from sessions.play import trials
from sessions.play.acting import take_action
from sessions.play.follow_ups import save_when_threatened
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid, commands

_TITLES = {
    "drink": Text("{name} drinks {what}", "{name} dricker {what}"),
    "feed": Text("{name} gives {others} {what}", "{name} ger {others} {what}"),
    "read": Text("{name} reads {what}", "{name} läser {what}"),
    "invoke": Text("{name} uses {what}", "{name} använder {what}"),
}
_CHOOSE = Text("It needs a target. Choose one at the table.", "Det behöver ett mål. Välj ett vid bordet.")
_IT_WAS = Text("Only you know: it was {name}. {what}", "Bara du vet: det var {name}. {what}")
_NOTHING_HAPPENS = Text("Nothing seems to happen", "Ingenting tycks hända")


def use_thing(
    actor: Member, creature: Uid, item_id: int, targets: Sequence[Uid] = (), token: FormToken = None
) -> LogEntry:
    """It takes the turn's action. No refusal tells what an unidentified thing does."""
    with change(actor, token) as changing:
        table, book = TableAccess(changing.actor), changing.campaign.book
        user, chosen = table.commanded(creature), table.known(targets)
        item = stacks.held(user, item_id)
        if not (item.use and (row := item.thing)):
            raise Refused(
                Text("That is nothing that can be used up.", "Det är inget som går att använda så.")
            )
        user.fighter.check_can_act()
        if row.charges_left == 0:
            raise Refused(Text("It has no charges left.", "Laddningarna är slut."))
        if reason := item.use == "read" and user.fighter.obstacle_to_words():
            raise Refused(reason)
        use, source = use_of(row.thing.effect, row.thing.level, book), user
        if item.use == "drink":
            source = _drinker(table, user, chosen)
        reached = _reached(use, row, source, [] if item.use == "drink" else chosen)
        script = using(
            use, source.fighter, [each.fighter for each in reached], in_fight=bool(table.slot_of(user))
        )
        title = _TITLES["feed" if source != user else item.use]
        title = title.format(name=user.name, others=source.name, what=item.label(book))
        if is_wasted := not reached and use.way.most_targets(use.missiles) != 0:
            title = Text.join([title, _NOTHING_HAPPENS], ". ")
        left = Text.join(left_to_the_gm(use.way), " ")
        reminded = [reminder(use.way.name, left, use.way.description)] if left and not is_wasted else []
        if not row.identified:
            reminded.insert(
                0, _IT_WAS.format(name=row.thing.name, what=row.thing.description or use.way.name)
            )
        play = open_play(changing, table, script, title, [user, source, *reached], reminders=reminded)
        is_hostile = use.way.is_hostile and item.use != "drink"
        take_action(changing, table, play, [user], is_hostile=is_hostile)
        _spend(play.entry, item, row)
        sheet_changed(changing, [user])
        entry = run(changing, play, AutoRoll.of([user, source]))
        if is_hostile:
            save_when_threatened(changing, table, entry, user, reached)
        if use.way.identifies:
            identify_the_partys(changing, entry)
        return entry


def _drinker(table: TableAccess, user: Creature, chosen: Sequence[Creature]) -> Creature:
    drinker = chosen[0] if chosen else user
    if chosen[1:]:
        raise Refused(Text("There is only enough for one.", "Det räcker bara till en."))
    if not (drinker.fighter.is_passed_over or commands(table.member, drinker)):
        reason = Text(
            "{name} can drink unaided. Give it to them.", "{name} kan dricka själv. Ge bort den i stället."
        )
        raise Refused(reason.format(name=drinker.name))
    return drinker


def _reached(use: Use, row: MagicThing, source: Creature, chosen: Sequence[Creature]) -> Sequence[Creature]:
    way, most = use.way, use.way.most_targets(use.missiles)
    if most == 0:
        return []
    if not chosen and (row.thing.use == "drink" or not way.is_hostile):
        chosen = [source]
    if row.identified:
        if not chosen:
            raise Refused(_CHOOSE)
        return chosen
    is_wasted = way.only_heals and not any(each.vitals.can_be_healed for each in chosen[:most])
    return [] if is_wasted else chosen[:most]


def _spend(entry: LogEntry, item: Item, row: MagicThing) -> None:
    if row.charges_left is not None:
        ChargeSpent.objects.create(entry=entry, thing=row)
        row.charges_spent += 1
        row.save(update_fields=["charges_spent"])
    if row.thing.is_used_up and not row.charges_left:
        stacks.remove(item, entry, 1)


def identify_the_partys(changing: CampaignChange, cause: LogEntry) -> None:
    held = things.in_the_partys_hands(changing.campaign.pk).filter(thing__identified=False)
    if entry := things.identify(changing, (each for each in held if each.thing and each.thing.thing.magic)):
        statements.insert([FollowUp(entry=cause, follower=entry)])


def appraise_thing(actor: Member, thing_id: int, token: FormToken = None) -> LogEntry:
    """By the best appraiser of the party who can."""
    with gm_change(actor, token) as changing:
        held = things.in_the_partys_hands(changing.campaign.pk).filter(thing=thing_id)
        item, table = get_object_or_404(held[:1]), TableAccess(changing.actor)
        able = [
            each
            for each in table.party
            if "action.appraise" in each.fighter.tests and not each.fighter.hindrance
        ]
        if not (able and item.thing):
            raise Refused(Text("Nobody in the party can appraise it.", "Ingen i sällskapet kan värdera det."))
        best = max(able, key=lambda each: each.fighter.tests["action.appraise"].total)
        return trials.appraise(actor, best.uid, item.name, item.thing.thing.worth, BASE_DC)


def spend_arrows(
    changing: CampaignChange, entry: LogEntry, archer: Creature, weapon: str, shots: int
) -> None:
    """A score is opened when the loose ones are gone."""
    if not (sort := ammunition.BY_WEAPON.get(weapon)):
        return
    for _shot in range(shots):
        pack = {each.key: each for each in archer.items.filter(table="items", key__in=sort, quantity__gt=0)}
        if sort.loose in pack:
            stacks.remove(pack[sort.loose], entry, 1)
        elif sort.bundle in pack:
            stacks.remove(pack[sort.bundle], entry, 1)
            stacks.add(archer, entry, Item(table="items", key=sort.loose), ammunition.SCORE - 1)
        else:
            warn(
                Text("{name} has nothing left to shoot.", "{name} har inget kvar att skjuta med.").format(
                    name=archer.name
                )
            )
            return
    sheet_changed(changing, [archer])
