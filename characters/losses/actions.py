"""Energy drain, lapses of faith and atonement."""

from dataclasses import dataclass

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.models import Character, Creature, Improvement
from characters.models.losses import Loss
from characters.vitals.history import record
from rolls.actions import Throw, throw
from rules.character import losses
from rules.character.build import ATTRIBUTE_LOSS, Choice, Faith
from rules.character.choices import is_believer
from rules.character.losses import Cause
from rules.text import Refused, Text

# What may be asked for in place of a `Choice.code`.
BY_PLAYER = "by_player"
BY_CHANCE = "by_chance"
EVERYTHING = "everything"
NOTHING = "nothing"


@dataclass(frozen=True)
class _Toll:
    lost: list[losses.Loss]
    thrown: Throw | None = None
    left_to_player: bool = False


def drain(
    actor: Member, character: Character, what: str, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        return inflict(changing, load(changing, character, Right.OVERRULE), Cause.DRAIN, what, reason)


def lapse(
    actor: Member,
    character: Character,
    what: str,
    reason: str = "",
    token: FormToken = None,
    *,
    suspend: bool = False,
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        if not is_believer(character.own_build):
            refusal = Text("{name} has no powers of faith.", "{name} har inga krafter från tron.")
            raise Refused(refusal.format(name=character.name))
        note = (
            Text("The powers are suspended until an atonement", "Krafterna vilar tills sveket är sonat")
            if suspend
            else Text("An atonement is needed", "Det krävs en botgöring")
        )
        entry = inflict(changing, character, Cause.LAPSE, what, reason, note)
        _set_faith(character, entry, losses.faith_after_lapse(character.own_build.faith, suspend=suspend))
        return entry


def accept_atonement(
    actor: Member, character: Character, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        if character.faith == Faith.GOOD:
            raise Refused(Text("There is nothing to atone for.", "Det finns inget att sona."))
        text = Text("{name} has atoned", "{name} har gjort bot").format(name=character.name)
        entry = record(
            changing, character, LogKind.ATONEMENT, text, reason=reason, undo=Undo.GM, same_sheet=True
        )
        _set_faith(character, entry, Faith.GOOD)
        return entry


def choose_loss(
    actor: Member, character: Character, due_id: int, what: str, token: FormToken = None
) -> LogEntry:
    """Settle a loss that was left to the player, with a `Choice.code` or `BY_CHANCE`."""
    with change(actor, token) as changing:
        character = load(changing, character)
        if not (due := character.due_losses.open().filter(pk=due_id).first()):
            raise Refused(Text("That loss is already settled.", "Den förlusten är redan avgjord."))
        if what in (BY_PLAYER, EVERYTHING, NOTHING):
            raise Refused(Text("Choose what is lost.", "Välj vad som går förlorat."))
        entry = inflict(changing, character, Cause(due.cause), what)
        due.settle(entry)
        return entry


def inflict(
    changing: CampaignChange, victim: Creature, cause: Cause, what: str, reason: str = "", *notes: Text
) -> LogEntry:
    """The caller has checked the actor's right to `victim`."""
    toll = _toll(changing, victim, cause, what)
    text = Text.join([Text.join([losses.CAUSES[cause], _told(victim, toll)], ": "), *notes], ". ")
    entry = record(changing, victim, LogKind(cause), text, reason=reason, undo=Undo.GM, in_play=True)
    if toll.thrown:
        toll.thrown.keep(entry, cause)
    if toll.left_to_player:
        victim.due_losses.create(entry=entry, cause=cause)
    for loss in toll.lost:
        if loss.place is None:
            row = victim.improvements.create(
                entry=entry, key=ATTRIBUTE_LOSS, target=loss.choice.target, paid=0
            )
        else:
            row = victim.bought[loss.place]
            row.lost_in = entry
            row.save(update_fields=["lost_in"])
        Loss.objects.create(entry=entry, improvement=row)
    return entry


def _toll(changing: CampaignChange, victim: Creature, cause: Cause, what: str) -> _Toll:
    build, book = victim.own_build, changing.campaign.book
    if cause is Cause.LAPSE and what in (EVERYTHING, NOTHING):
        return _Toll(losses.all_powers(build, book) if what == EVERYTHING else [])
    if what not in (BY_PLAYER, BY_CHANCE):
        return _Toll([losses.lose(Choice.parse(what), build, book, cause)])
    possible = losses.possible(build, book, cause)
    die = losses.chance_die(possible)
    if what == BY_PLAYER:
        return _Toll([], left_to_player=True)
    thrown = throw(changing, die)
    return _Toll([possible[thrown.total - 1]], thrown)


def _told(victim: Creature, toll: _Toll) -> Text:
    if toll.left_to_player:
        text = Text("{name} must give something up", "{name} måste avstå något")
    elif not toll.lost:
        text = Text("{name} loses nothing for good", "{name} förlorar inget för gott")
    elif toll.thrown:
        text = Text(
            "{name} lost {what} (by chance, {dice})", "{name} förlorade {what} (slumpen valde, {dice})"
        )
    else:
        text = Text("{name} lost {what}", "{name} förlorade {what}")
    what = losses.listed(toll.lost)
    return text.format(name=victim.name, what=what, dice=toll.thrown and toll.thrown.text)


def _set_faith(character: Character, entry: LogEntry, faith: Faith) -> None:
    character.faith_changes.create(entry=entry, before=character.faith)
    character.faith = faith
    character.save(update_fields=["faith"])


def not_regained(creature: Creature) -> list[Choice]:
    """What has been lost, less what has been bought again since."""
    missing: list[tuple[Choice, int]] = []
    for row in creature.bought:
        if row.key == ATTRIBUTE_LOSS:
            missing.append((Choice("attribute", row.target), row.entry_id))
            continue
        if made_up := next((each for each in missing if _makes_up(row, *each)), None):
            missing.remove(made_up)
        if row.lost_in_id:
            missing.append((row.choice, row.lost_in_id))
    return [choice for choice, _when in missing]


def _makes_up(row: Improvement, lost: Choice, lost_in_id: int) -> bool:
    return row.choice == lost and row.entry_id >= lost_in_id
