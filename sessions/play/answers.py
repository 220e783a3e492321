"""What is done to a roll after it is posed: answering, keeping, boosting and overruling."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member
from characters.models import Creature, DeathSave
from characters.vitals.history import record
from rolls.actions import attempt, throw
from rolls.models import Audience, Roll, State
from rules.character import hero
from rules.numbers import Part
from rules.play.fighters import SITUATION
from rules.play.scripts import is_outdated
from rules.play.stances import BOOSTED_INITIATIVE
from rules.text import NO_TEXT, Refused, Text
from sessions.play.deciding import auto_roll_after, decide
from sessions.play.hero_points import spend_hero_point, waits_for_boost
from sessions.play.plays import NOBODY, follow_through
from sessions.play.roll_visibility import RollVisibility, rolls_with_participants
from sessions.play.table_access import TableAccess
from sessions.play.turns import begin_when_ready

BY_SERVER = Text("A hidden roll is made by the server.", "Ett dolt slag slås av servern.")
_STALE = Text("That roll has already moved on.", "Det slaget är redan avgjort.")

_OUTDATED = Text(
    "That roll was made under older rules. Undo it, or set the values by hand.",
    "Det slaget gjordes med äldre regler. Ångra det, eller ändra värdena för hand.",
)


def sight_of(changing: CampaignChange, roll_id: int) -> RollVisibility:
    """The roll as the actor may see it. One that they may not is missing."""
    roll = rolls_with_participants().filter(entry__campaign=changing.campaign, pk=roll_id).first()
    visibility = RollVisibility(TableAccess(changing.actor), roll) if roll else None
    if not visibility or not (visibility.is_known or visibility.is_offered):
        raise Http404
    return visibility


def _own(changing: CampaignChange, roll_id: int) -> RollVisibility:
    visibility = sight_of(changing, roll_id)
    if not visibility.is_mine:
        raise PermissionDenied(_("Only the character's player or a game master may do this."))
    return visibility


def note(
    changing: CampaignChange,
    visibility: RollVisibility,
    about: Sequence[Creature],
    kind: LogKind,
    text: Text,
    reason: str = "",
) -> LogEntry:
    """Log something done to a roll, as secretly as the roll itself."""
    roll = visibility.roll
    return record(
        changing,
        about,
        kind,
        text.format(roll=visibility.name, what=roll.label, name=about[0].name if about else ""),
        reason=reason,
        in_play=kind != "overruled",
        at_table=kind != "death_save",
        secret=not visibility.is_public,
        confidant=None if visibility.is_public or roll.audience == Audience.GM else roll.entry.confidant,
        same_sheet=True,
    )


def answer(
    actor: Member, roll_id: int, faces: Sequence[int] = (), token: FormToken = None, *, modifier: int = 0
) -> None:
    """Roll what waits, or say what real dice showed. The GM may for anyone."""
    with change(actor, token) as changing:
        visibility = _own(changing, roll_id)
        if visibility.roll.void or visibility.roll.state != State.UNROLLED:
            raise Refused(_STALE)
        if faces and not visibility.is_seen:
            raise Refused(BY_SERVER)
        if modifier:
            _modify(visibility.roll, modifier)
        roll_now(changing, visibility, faces)
        begin_when_ready(changing)


def _modify(roll: Roll, modifier: int) -> None:
    if not roll.is_test:
        raise Refused(
            Text("Only a test or a save takes a modifier.", "Bara test och räddningsslag kan justeras.")
        )
    roll.set_parts([Part(SITUATION, modifier), *roll.parts])  # A death save's last part is its life.
    roll.save(update_fields=["stored_parts", "modifier"])


def roll_now(changing: CampaignChange, visibility: RollVisibility, faces: Sequence[int] = ()) -> None:
    roll = visibility.roll
    attempt(changing, roll, faces, may_boost=waits_for_boost(changing, roll, visibility.roller))
    if roll.purpose == "death_save" and visibility.roller:
        # The replay words it, now and whenever the save changes.
        line = note(changing, visibility, [visibility.roller], LogKind.DEATH_SAVE, NO_TEXT)
        DeathSave.objects.filter(roll=roll).update(told_in=line)
    follow_through(changing, roll, auto_roll_after(visibility))


def keep(actor: Member, roll_id: int, token: FormToken = None) -> None:
    """No hero point: let the outcome be told. The GM can so move on."""
    with change(actor, token) as changing:
        visibility = _own(changing, roll_id)
        if visibility.roll.void or visibility.roll.state != State.UNDECIDED:
            raise Refused(_STALE)
        decide(changing, visibility)


def boost(actor: Member, roll_id: int, faces: Sequence[int] = (), token: FormToken = None) -> None:
    with change(actor, token) as changing:
        visibility = _own(changing, roll_id)
        roll, roller, boosted = visibility.roll, visibility.roller, visibility.roll.latest
        if not (roller and boosted and visibility.could_be_boosted):
            raise Refused(_STALE)
        text = Text("{name} spent a hero point: {what}", "{name} använde ett hjältepoäng: {what}")
        spend_hero_point(changing, roller, note(changing, visibility, [roller], LogKind.HERO_POINT, text))
        if roll.purpose == "initiative":
            boosted.boost = BOOSTED_INITIATIVE
        else:
            boosted.boost_faces = throw(changing, hero.boost_dice(roller.build.level), faces).faces
            boosted.boost = hero.boost_of(boosted.boost_faces)
        boosted.save()
        decide(changing, visibility)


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
    with gm_change(actor, token) as changing:
        visibility = sight_of(changing, roll_id)
        roll = visibility.roll
        if roll.void:
            raise Refused(_STALE)
        if (
            roll.step
            and roll.scene not in (None, changing.campaign.scene)
            and is_outdated(roll.entry.play.script)
        ):
            raise Refused(_OUTDATED)
        if success is not None and roll.dc is None:
            raise Refused(
                Text("That roll has no DC. Give a total.", "Det slaget har ingen SG. Ange en summa.")
            )
        if not roll.latest:
            attempt(changing, roll)
        roll.overruled_total, roll.overruled_success, roll.state = total, success, State.DONE
        roll.save()
        text = Text("The GM had the last word on {roll}", "SL fick sista ordet om {roll}")
        note(changing, visibility, visibility.concerned, LogKind.OVERRULED, text, reason)
        follow_through(changing, roll, NOBODY)
        begin_when_ready(changing)
