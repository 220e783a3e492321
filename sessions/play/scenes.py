"""Game sessions, and the scenes and fights whose end closes their rolls to fate."""

from django.db.models import Q
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from characters.creation.loans import end_loans
from characters.models import Creature, RollParticipant
from characters.vitals.effects import end_until
from monsters.models import Individual
from rolls.models import Roll, State
from rules.text import Refused, Text
from sessions.models import Fight, GameSession
from sessions.play.attacks import band_of
from sessions.play.deciding import keep_all_undecided
from sessions.play.placing import see_off_the_fled
from sessions.play.table_access import TableAccess
from sessions.play.turns import end_what_is_spent
from sessions.schedule.actions import next_number

session_ended = Signal()
"""Sent with `changing`."""

REQUESTS = (LogKind.CHECK, LogKind.OPPOSED)
_FELL, _FLED = Text("{who} fell", "{who} föll"), Text("{who} fled", "{who} flydde")
_IN_ONE_ROUND = Text("The fight took one round", "Striden tog en runda")
_IN_ROUNDS = Text("The fight took {rounds} rounds", "Striden tog {rounds} rundor")


def start_session(
    actor: Member, title: str = "", token: FormToken = None, *, planned_id: int | None = None
) -> GameSession:
    with gm_change(actor, token) as changing:
        sessions = changing.campaign.game_sessions
        if sessions.running().exists():
            raise Refused(Text("A game session is already running.", "Ett spelmöte pågår redan."))
        session = GameSession(campaign=changing.campaign)
        if planned_id:
            session = get_object_or_404(sessions.planned(), pk=planned_id)
        session.title = title or session.title
        session.number = next_number(changing.campaign)
        session.started_at = timezone.now()
        session.first_entry = _close(
            changing, LogKind.SESSION, Text("{name} begins", "{name} börjar").format(name=session.name)
        )
        session.save()
        _set_in_session(changing, True)
        changing.campaign.invitations.filter(on_stage=True).update(on_stage=False)
        return session


def end_session(actor: Member, token: FormToken = None) -> GameSession:
    """A fight that is going on waits for the next session."""
    with gm_change(actor, token) as changing:
        session = changing.campaign.game_sessions.running().first()
        if not session:
            raise Refused(Text("No game session is running.", "Inget spelmöte pågår."))
        session.last_entry = _close(
            changing, LogKind.SESSION, Text("{name} is over", "{name} är slut").format(name=session.name)
        )
        session.ended_at = timezone.now()
        session.save()
        _set_in_session(changing, False)
        end_loans(changing)
        session_ended.send(GameSession, changing=changing)
        return session


def _set_in_session(changing: CampaignChange, in_session: bool) -> None:
    """Kept on the campaign for the sheets, whose numbers then roll when tapped."""
    changing.campaign.in_session = in_session
    changing.campaign.save(update_fields=["in_session"])
    changing.notify("campaign")


def close_scene(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        return _close(changing, LogKind.SCENE, Text("A new scene", "Ny scen"))


def end_fight(actor: Member, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        fight = table.require_fight()
        if outcome := _outcome(table, fight):
            changing.log(LogKind.OUTCOME, outcome, at_table=True)
        see_off_the_fled(changing, table)
        combatants = [pk for slot in fight.order for pk in slot.creature_ids]
        Roll.objects.filter(pk__in=fight.slots.values("roll"), state=State.UNROLLED).update(void=True)
        Fight.objects.filter(pk=fight.pk).delete()
        entry = _close(changing, LogKind.FIGHT, Text("The fight is over", "Striden är över"))
        end_until(changing, entry, combatants, "turn", "fight")
        end_what_is_spent(changing, fight, entry)
        return entry


def _outcome(table: TableAccess, fight: Fight) -> Text | None:
    """As the party saw it."""
    groups: dict[tuple[Text, object], list[Creature]] = {}
    for each in sorted(table.in_fight(), key=lambda each: not each.is_monster):
        if each.is_monster and table.is_hidden(each):
            continue
        if fate := _FELL if not each.vitals.can_act else _FLED if table.has_fled(each) else None:
            sort = each.sort.key if isinstance(each, Individual) and each.sort else each.is_monster
            groups.setdefault((fate, sort), []).append(each)
    told = [fate.format(who=band_of(band)) for (fate, _sort), band in groups.items()]
    length = _IN_ONE_ROUND if fight.round < 2 else _IN_ROUNDS.format(rounds=fight.round)
    return Text.join([length, *told], ". ") if told else None


def _close(changing: CampaignChange, kind: LogKind, text: Text) -> LogEntry:
    """What is undecided is kept, and unanswered requests are dropped. Other rolls wait on."""
    campaign = changing.campaign
    rolls = Roll.objects.filter(entry__campaign=campaign, void=False)
    keep_all_undecided(changing)
    rolls.filter(state=State.UNROLLED, entry__kind__in=REQUESTS).update(void=True)
    rolls.filter(offered_to_fate=True).update(offered_to_fate=False)
    RollParticipant.objects.filter(creature__campaign=campaign, asks_for_fate=True).update(
        asks_for_fate=False
    )
    campaign.scene += 1
    campaign.save(update_fields=["scene"])
    entry = changing.log(kind, text, at_table=True)
    played = campaign.creatures.filter(Q(is_monster=False) | Q(individual__is_npc=True))
    settled = [creature for creature in played if not creature.vitals.saves_due]
    for creature in settled:
        creature.set_checkpoint(entry)
    Creature.objects.bulk_update(settled, ["checkpoint", "checkpoint_before"])
    return entry
