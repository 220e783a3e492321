"""What is done to a roll after it is posed: answering, keeping, boosting and overruling."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.change import Deed, FormToken, change, gm_change
from campaign.models import LogEntry, Member
from characters.models import Creature, DeathSave
from characters.vitals.history import record
from rolls.actions import attempt, throw
from rolls.models import Audience, State
from rules.character import hero
from rules.play.stances import BOOSTED_INITIATIVE
from rules.text import NO_TEXT, Refused, Text
from sessions.play.hero_points import spend_hero_point, waits_for_boost
from sessions.play.plays import NOBODY, Hands, follow_through
from sessions.play.roll_visibility import RollSight, rolls_with_stakes
from sessions.play.table_access import Roster
from sessions.play.turns import begin_when_ready

BY_SERVER = Text("A hidden roll is made by the server.", "Ett dolt slag slås av servern.")
_STALE = Text("That roll has already moved on.", "Det slaget är redan avgjort.")


def sight_of(deed: Deed, roll_id: int) -> RollSight:
    """The roll as the actor may see it. One that they may not is missing."""
    roll = rolls_with_stakes().filter(entry__campaign=deed.campaign, pk=roll_id).first()
    sight = RollSight(Roster(deed.actor), roll) if roll else None
    if not sight or not (sight.is_known or sight.is_offered):
        raise Http404
    return sight


def _own(deed: Deed, roll_id: int) -> RollSight:
    sight = sight_of(deed, roll_id)
    if not sight.is_mine:
        raise PermissionDenied(_("Only the character's player or a game master may do this."))
    return sight


def note(
    deed: Deed, sight: RollSight, about: Sequence[Creature], kind: str, text: Text, reason: str = ""
) -> LogEntry:
    """Log something done to a roll, as secretly as the roll itself."""
    roll = sight.roll
    return record(
        deed,
        about,
        kind,
        text.format(roll=sight.name, what=roll.label, name=about[0].name if about else ""),
        reason=reason,
        in_play=kind != "overruled",
        at_table=kind != "death_save",
        secret=not sight.is_public,
        confidant=None if sight.is_public or roll.audience == Audience.GM else roll.entry.confidant,
        same_sheet=True,
    )


def answer(actor: Member, roll_id: int, faces: Sequence[int] = (), token: FormToken = None) -> None:
    """Roll what waits, or say what real dice showed. The GM may for anyone."""
    with change(actor, token) as deed:
        sight = _own(deed, roll_id)
        if sight.roll.void or sight.roll.state != State.UNROLLED:
            raise Refused(_STALE)
        if faces and not sight.is_seen:
            raise Refused(BY_SERVER)
        roll_now(deed, sight, faces)
        begin_when_ready(deed)


def roll_now(deed: Deed, sight: RollSight, faces: Sequence[int] = ()) -> None:
    roll = sight.roll
    attempt(deed, roll, faces, may_boost=waits_for_boost(deed, roll, sight.roller))
    if roll.purpose == "death_save" and sight.roller:
        # The replay words it, now and whenever the save changes.
        line = note(deed, sight, [sight.roller], "death_save", NO_TEXT)
        DeathSave.objects.filter(roll=roll).update(told_in=line)
    follow_through(deed, roll, _hands_after(sight))


def _hands_after(sight: RollSight) -> Hands:
    """Whoever rolls real dice rolls the next ones too."""
    roller, latest = sight.roller, sight.roll.latest
    if latest and latest.typed:
        return Hands(monsters=bool(roller and not roller.is_monster))
    return Hands.of([roller] if roller else [])


def keep(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """No hero point: let the outcome be told. The GM can so move on."""
    with change(actor, token) as deed:
        sight = _own(deed, roll_id)
        if sight.roll.void or sight.roll.state != State.UNDECIDED:
            raise Refused(_STALE)
        decide(deed, sight)


def decide(deed: Deed, sight: RollSight) -> None:
    sight.roll.state = State.DONE
    sight.roll.save()
    follow_through(deed, sight.roll, _hands_after(sight))


def boost(actor: Member, roll_id: int, faces: Sequence[int] = (), token: FormToken = None) -> None:
    with change(actor, token) as deed:
        sight = _own(deed, roll_id)
        roll, roller, boosted = sight.roll, sight.roller, sight.roll.latest
        if not (roller and boosted and sight.could_be_boosted):
            raise Refused(_STALE)
        text = Text("{name} spent a hero point: {what}", "{name} använde ett hjältepoäng: {what}")
        spend_hero_point(deed, roller, note(deed, sight, [roller], "hero_point", text))
        if roll.purpose == "initiative":
            boosted.boost = BOOSTED_INITIATIVE
        else:
            boosted.boost_faces = throw(deed, hero.boost_dice(roller.build.level), faces).faces
            boosted.boost = hero.boost_of(boosted.boost_faces)
        boosted.save()
        decide(deed, sight)


def overrule(
    actor: Member,
    roll_id: int,
    token: FormToken = None,
    *,
    total: int | None = None,
    success: bool | None = None,
    reason: str = "",
) -> None:
    """With neither `total` nor `success`, the dice stand again."""
    with gm_change(actor, token) as deed:
        sight = sight_of(deed, roll_id)
        roll = sight.roll
        if roll.void:
            raise Refused(_STALE)
        if success is not None and roll.dc is None:
            raise Refused(
                Text("That roll has no DC. Give a total.", "Det slaget har ingen SG. Ange en summa.")
            )
        if not roll.latest:
            attempt(deed, roll)
        roll.overruled_total, roll.overruled_success, roll.state = total, success, State.DONE
        roll.save()
        text = Text("The GM had the last word on {roll}", "SL fick sista ordet om {roll}")
        note(deed, sight, sight.concerned, "overruled", text, reason)
        follow_through(deed, roll, NOBODY)
        begin_when_ready(deed)
