"""What only a GM has at the table."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone
from markupsafe import Markup

from campaign.actions.invitations import standing_invitations
from common.regions import Drawing, macro
from journal.stage import pinned_for
from rules.magic.effects import MAX_GRADE
from rules.monsters.block import Trait
from rules.play import reminders
from rules.play.fighters import Fighter, is_test
from rules.text import Text
from sessions.play.attacks import band_of
from sessions.play.feed import Feed
from sessions.play.placing import not_yet_fought
from sessions.play.searching import finds
from sessions.play.table_access import TableAccess
from sessions.play.warnings import before_an_ending, digestions
from table import loaders
from table.regions.adventure import draw_adventure, draw_trap_notices, running_at
from table.regions.turn_order import TurnOrder, last_turn, view_of
from table.regions.viewer import Viewer

_PLANNED_SOON = timedelta(hours=24)
_MOST_REMINDERS = 2
"""A converted monster can have dozens of traits. Its card has them all."""


def _region(page: Drawing, template: str, name: str, key: object, *values: Any) -> Markup:
    return page.region((name, key), macro(f"table/{template}.html", name), *values)


def draw_gm_tools(page: Drawing, table: TableAccess, turns: TurnOrder | None, feed: Feed) -> dict[str, Any]:
    region, viewer = partial(_region, page, "gm_tools"), Viewer.of(table.member)
    parts: dict[str, Any] = {"screen": _screen(page, table), "has_adventure": bool(running_at(table))}
    if not viewer.live:
        return parts
    party, entry_id = table.party, last_turn(turns) if turns else None
    previous = region("previous_turn", None, viewer, entry_id) if entry_id else Markup()
    in_session = bool(table.state.session)
    living = [
        (each.pk, each.uid, each.name, view_of(table, each).face) for each in party if not each.vitals.is_dead
    ]
    has_hero_points = table.campaign.options.hero_points
    return parts | {
        "tools": region(
            "tools",
            None,
            viewer,
            in_session,
            bool(turns),
            previous,
            before_an_ending(table, feed),
            table.campaign.options.dying,
        ),
        "ask": region(
            "ask_bar", None, viewer, living, table.remembered("tests", partial(askable_tests, table))
        ),
        "awards": region("awards", None, viewer, living, has_hero_points),
    }


def askable_tests(table: TableAccess) -> list[tuple[str, Text]]:
    numbers = table.campaign.book.numbers.items()
    return [(key, name) for key, name in numbers if is_test(key) and key not in ("save", "action")]


def draw_gm_notices(page: Drawing, table: TableAccess, turns: TurnOrder | None) -> list[Markup]:
    notice, viewer, notices = partial(_region, page, "gm_notices"), Viewer.of(table.member), []
    if not table.state.session:
        now, planned = timezone.now(), table.campaign.game_sessions.planned()
        soon = planned.filter(scheduled_at__range=(now - _PLANNED_SOON, now + _PLANNED_SOON)).first()
        notices.append(notice("no_session", None, viewer, soon and soon.pk, soon and soon.name))
        if (
            invitation := standing_invitations(table.member)
            .filter(on_stage=True)
            .values_list("pk", flat=True)
            .first()
        ):
            heroes = [each.name for each in table.party]
            notices.append(notice("invitation", None, viewer, invitation, heroes))
    if foes := not_yet_fought(table):
        notices.append(notice("in_sight", None, viewer, band_of(foes), bool(turns)))
    if shown := table.state.shown_map:
        notices += [notice("secret_door", each.door_id, viewer, shown.map.pk, each) for each in finds(table)]
    notices += draw_trap_notices(page, table)
    notices += [
        notice("digestion", place, viewer, place, each) for place, each in enumerate(digestions(table))
    ]
    notices += [notice("wavering", band[0].uid, viewer, band) for band in (turns.wavering if turns else ())]
    for creature, place, trait in _traits_due(table, turns) if turns else ():
        uid, words = creature.who.uid, reminders.of_trait(trait)
        notices.append(notice("trait_due", (uid, place), viewer, uid, place, trait, words, creature.powers))
    if not turns and (dying := [each.name for each in table.party if each.vitals.is_dying]):
        notices.append(notice("someone_dying", None, viewer, dying))
    for each in table.party:
        if each.shared_sheet.miracles and (
            prayer := table.state.remembered_rows(
                each, "prayer", partial(loaders.open_prayers.first, each.pk)
            )
        ):
            notices.append(notice("prayer", each.uid, each.pk, each.name, *prayer, MAX_GRADE))
    return notices


def _traits_due(table: TableAccess, turns: TurnOrder) -> list[tuple[Fighter, int, Trait]]:
    """Those of the monsters whose turn it is, and of the fallen. Of a sort, the first stands for all."""
    found: dict[Text, tuple[Fighter, int, Trait]] = {}
    for slot in turns.slots:
        for view in (each for each in slot.creatures if each.is_monster and each.state != "fled"):
            if view.is_down or (slot.is_acting and view.can_act):
                fighter = table.fighter(table.load([view.uid])[0])
                for place, trait in enumerate(
                    reminders.traits_at(fighter, "falls" if view.is_down else "turn")
                ):
                    found.setdefault(trait.name, (fighter, place, trait))
    return list(found.values())[:_MOST_REMINDERS]


def _screen(page: Drawing, table: TableAccess) -> Markup:
    region, viewer = partial(_region, page, "gm_screen"), Viewer.of(table.member)
    has_hero_points, glances = table.campaign.options.hero_points, []
    for each in table.party:
        points = each.fate_points, each.hero_points if has_hero_points else None, each.build.points_unspent
        defences = region("defences_and_saves", each.uid, each.uid, each.shared_sheet)
        glances.append(region("glance", each.uid, table.fighter(each), *points, defences))
    pinned = table.state.remembered_of_journal("pinned", lambda: pinned_for(table.member))
    parts = draw_adventure(page, table), region("pinned", None, viewer, pinned), glances
    return region("screen", None, *parts, region("note", None, viewer))
