"""Running a script against its stored rolls: the first time, and again whenever one of them changes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, Role, Undo
from characters.gear.hidden import hidden_in
from characters.loaders import creatures_with_sheet_data
from characters.models import Character, Creature, RollParticipant
from characters.vitals.history import notify, notify_readers_of, record
from characters.vitals.replay import creatures_changed_by, replay
from common import statements
from rolls.actions import attempt, throw, unsaved_attempt, unsaved_roll
from rolls.models import Audience, Roll, State
from rules.play import scripts
from rules.play.passing_time import WAKES
from rules.play.questions import Question, Result, Who
from rules.play.stage import Stage
from rules.play.trials import Check, FreeRoll, Initiative
from rules.text import Refused, Text, unsigned
from sessions.models import FollowUp, Play
from sessions.play import loaders
from sessions.play.hero_points import waits_for_boost
from sessions.play.last_round import settle_last_round
from sessions.play.outcomes import branch_of, fold_new_wounds, reconcile
from sessions.play.table_access import TableAccess, player_of


@dataclass(frozen=True)
class AutoRoll:
    """Whose new rolls are made at once. All others wait for someone to answer them."""

    creatures: Collection[str] = ()
    monsters: bool = False
    faces: Sequence[int] = ()
    """What real dice showed for the first sort of roll in these hands. Their other rolls then wait."""
    typed_purpose: str = ""
    """The sort of roll that `faces` are for, if it is not the first. The server then rolls the others."""

    @classmethod
    def of(cls, creatures: Iterable[Creature], faces: Sequence[int] = ()) -> "AutoRoll":
        return cls({str(creature.uid) for creature in creatures}, monsters=True, faces=faces)


NOBODY = AutoRoll()


def open_play(
    changing: CampaignChange,
    table: TableAccess,
    script: scripts.Script,
    title: Text,
    creatures: Iterable[Creature],
    *,
    audience: str = Audience.ALL,
    reason: str = "",
    undo: Undo = Undo.GM,
    reminders: Iterable[Text] = (),
    follows: LogEntry | None = None,
    unseen: Collection[Creature] = (),
) -> Play:
    """Log the play. Add whatever it costs to its entry, and then `run` it.

    `reminders` are for the GM. The `unseen` act out of sight, and neither title nor script names them.
    """
    about = list({creature.pk: creature for creature in creatures}.values())
    if about and not any(map(table.is_in_sight, about)):
        audience = Audience.GM
    hidden = [
        each.name
        for each in about
        if table.is_hidden(each) and not table.is_known(each) and each not in unseen
    ]
    if audience != Audience.GM and hidden:
        refusal = Text(
            "{names}: hidden from the players. Reveal first, or roll apart.",
            "{names}: dold för spelarna. Visa den först, eller slå för sig.",
        )
        raise Refused(refusal.format(names=", ".join(hidden)))
    confidant = None
    if audience in (Audience.ROLLER, Audience.BLIND):
        confidant = next(
            filter(None, map(player_of, about)), None if changing.actor.is_gm else changing.actor
        )
    entry = record(
        changing,
        about,
        LogKind(script.kind),
        title,
        reason=reason,
        undo=undo,
        in_play=audience != Audience.GM or all(each.is_monster for each in about),
        at_table=True,
        secret=audience != Audience.ALL,
        confidant=confidant,
        same_sheet=True,
    )
    play = Play(
        entry=entry,
        script=scripts.stored(script),
        audience=audience,
        title_en=title.en,
        title_sv=title.sv,
        at_round=changing.campaign.rounds_passed,
        at_place=table.fight.place if table.fight else "",
        unseen=[str(each.uid) for each in unseen],
        remarks=[[text.en, text.sv, True] for text in dict.fromkeys(reminders)],
    )
    if follows:
        statements.insert([FollowUp(entry=follows, follower=entry)])
    return statements.insert([play])[0]


def run(changing: CampaignChange, play: Play, auto_roll: AutoRoll, *, is_new: bool = True) -> LogEntry:
    entry = play.entry
    creatures = {str(creature.uid): creature for creature in loaders.creatures_of(entry.pk)}
    dice = _Dice(changing, play, auto_roll, creatures, is_new)
    stage = Stage(dice.ask)
    script = scripts.restored(play.script)
    script.run(stage)
    dice.save()
    if is_new and (folded := fold_new_wounds(play, stage.outcomes, creatures)) is not None:
        for creature in folded:
            notify(changing, creature)
    else:
        reconcile(changing, play, stage.outcomes, creatures, is_new=is_new, undecided=dice.undecided)
        changed = list(creatures_changed_by(entry))
        _refold(changing, entry, changed, auto_roll)
        # A wound ends the sleep of one whom it fells, too.
        fallen = [
            each
            for each in {each.pk: each for each in (*creatures.values(), *changed)}.values()
            if not each.vitals.can_act
        ]
        untrue = [WAKES.format(name=each.name) for each in fallen]
        stage.news = [text for text in stage.news if text not in untrue]
    if stage.news != play.told:
        play.news = [[text.en, text.sv] for text in stage.news]
        statements.update(play, "news")
    totals = (_total_text(*each, named=not _title_names_roller(script)) for each in dice.totals)
    text = Text.join([play.title, *(stage.news or totals)], ". ")
    if text != entry.text:
        entry.text_en, entry.text_sv = text.en, text.sv
        statements.update(entry, "text_en", "text_sv")
    return entry


def follow_through(changing: CampaignChange, roll: Roll, auto_roll: AutoRoll) -> None:
    """A roll has been answered or changed: bring all that hangs on it up to date."""
    entry = roll.entry
    concerned = list(Creature.objects.filter(participations__roll=roll))
    if roll.step:
        run(changing, entry.play, auto_roll, is_new=False)
    else:
        _refold(changing, entry, concerned, auto_roll)
    notify_those_who_know(changing, roll, concerned)


def notify_those_who_know(changing: CampaignChange, roll: Roll, concerned: Iterable[Creature]) -> None:
    changing.notify_readers_of(roll.entry, "table")
    for creature in concerned:
        notify_readers_of(changing, roll.entry, creature)
    if roll.offered_to_fate:
        players = Character.objects.filter(participations__roll=roll).values_list("owner", "borrower")
        seats = changing.campaign.members.exclude(role=Role.GM).filter(
            pk__in=[pk for both in players for pk in both]
        )
        changing.notify_only(seats.values_list("pk", flat=True), "table")


def _refold(
    changing: CampaignChange, entry: LogEntry, creatures: Iterable[Creature], auto_roll: AutoRoll
) -> None:
    for creature in creatures:
        before = creature.vitals
        replay(creature, entry)
        notify(changing, creature)
        if auto_roll.monsters:
            save_if_monster(changing, creature)
        settle_last_round(changing, entry, creature, before)


def save_if_monster(changing: CampaignChange, creature: Creature) -> None:
    """A fallen monster's death saves are rolled at once."""
    due = Roll.objects.filter(death_save__wound__creature=creature, void=False, state=State.UNROLLED)
    while creature.is_monster and creature.vitals.saves_due:
        roll = due[0]
        attempt(changing, roll)
        replay(creature, roll.entry)


def _title_names_roller(script: scripts.Script) -> bool:
    return isinstance(script, FreeRoll) or (isinstance(script, Check | Initiative) and script.unasked)


def _total_text(question: Question, result: Result, *, named: bool) -> Text:
    wording = {
        None: Text("Total {total}", "Summa {total}"),
        True: Text("Succeeded with {total}", "Lyckades med {total}"),
        False: Text("Failed with {total}", "Misslyckades med {total}"),
    }[result.success].format(total=unsigned(result.total))
    return Text.join([question.roller.name, wording], ": ") if named and question.roller else wording


class _Dice:
    """Answers a script's questions from the rolls that stand, and poses the others."""

    def __init__(
        self,
        changing: CampaignChange,
        play: Play,
        auto_roll: AutoRoll,
        creatures: dict[str, Creature],
        is_new: bool,
    ):
        self._changing, self._play, self._auto_roll, self._creatures = changing, play, auto_roll, creatures
        earlier = () if is_new else play.entry.rolls.exclude(step="").prefetch_related("attempts")
        self._unasked = {
            roll.step: roll for roll in earlier if not roll.void or roll.state == State.SUSPENDED
        }
        self._faces = list(auto_roll.faces)
        self._typed_purpose = ""
        self._new: list[tuple[Roll, list[RollParticipant]]] = []
        self._asked: dict[str, Result | None] = {}
        self.undecided: set[str] = set()
        self.totals: list[tuple[Question, Result]] = []
        """For the log: what plain tests and dice came to, where all who see the entry may know."""

    def ask(self, question: Question) -> Result | None:
        if question.step not in self._asked:
            result = self._asked[question.step] = self._answer(question)
            if result and self._may_be_logged(question):
                self.totals.append((question, result))
        return self._asked[question.step]

    def _may_be_logged(self, question: Question) -> bool:
        audience, roller = self._play.audience, question.roller
        is_secret = question.gm_only or audience == Audience.BLIND or bool(roller and roller.is_monster)
        is_plain = question.purpose in ("check", "dice", "initiative")
        return is_plain and (audience == Audience.GM or not is_secret)

    def _answer(self, question: Question) -> Result | None:
        roll = self._unasked.get(question.step)
        if roll and roll.dice == str(question.dice):
            del self._unasked[question.step]
            if roll.void or roll.dc != question.dc:
                state = (State.DONE if roll.latest else State.UNROLLED) if roll.void else roll.state
                roll.void, roll.state, roll.dc = False, state, question.dc
                roll.save(update_fields=["void", "state", "dc"])
        else:
            roll = self._pose(question)
        if roll.state == State.UNDECIDED:
            self.undecided.add(branch_of(roll.step))
        return roll.result

    def _pose(self, question: Question) -> Roll:
        roller = question.roller
        hidden = self._hidden(roller, question.key) - sum(
            self._hidden(each, question.against) for each in question.affects
        )
        roll = unsaved_roll(self._play.entry, question, self._play.audience, hidden)
        concerned = {each.uid for each in (roller, *question.affects) if each}
        participants = [
            RollParticipant(creature_id=creature.pk, is_roller=bool(roller and uid == roller.uid))
            for uid, creature in self._creatures.items()
            if uid in concerned
        ]
        if (faces := self._faces_for(question)) is not None:
            may_boost = waits_for_boost(
                self._changing, roll, self._creatures.get(roller.uid) if roller else None
            )
            thrown = throw(self._changing, roll.notation, faces)
            roll.frozen_with([unsaved_attempt(self._changing, roll, thrown, may_boost=may_boost)])
        self._new.append((roll, participants))
        return roll

    def _hidden(self, who: Who | None, key: str) -> int:
        creature = self._creatures.get(who.uid) if who and key else None
        if not (creature and creature.__dict__["hides"]):
            return 0
        [whole] = creatures_with_sheet_data([creature.pk])
        return hidden_in(whole, key)

    def _faces_for(self, question: Question) -> Sequence[int] | None:
        """Empty for the server to roll, None to wait."""
        auto_roll, roller, count = self._auto_roll, question.roller, len(question.dice.sides)
        # A wait for a roll that the players do not know of would tell them that it was needed.
        if not count or question.gm_only:
            return ()
        if not (roller.uid in auto_roll.creatures if roller else auto_roll.monsters):
            return () if roller and roller.is_monster and auto_roll.monsters else None
        if not auto_roll.faces or auto_roll.typed_purpose not in ("", question.purpose):
            return ()
        self._typed_purpose = self._typed_purpose or question.purpose
        if question.purpose != self._typed_purpose or not self._faces:
            return None
        faces, self._faces = self._faces[:count], self._faces[count:]
        return faces

    def save(self) -> None:
        """The script has run in memory. Each table is inserted into once."""
        if self._faces:
            raise Refused(
                Text(
                    "More dice were given than are rolled now. Leave out those that wait on another roll.",
                    "Du skrev fler tärningar än vad som slås nu. Hoppa över dem som beror på ett annat slag.",
                )
            )
        statements.insert(roll for roll, _participants in self._new)
        for roll, participants in self._new:
            for participant in participants:
                participant.roll_id = roll.pk
            for each in roll.tries:
                each.roll_id = roll.pk
        statements.insert(participant for _roll, participants in self._new for participant in participants)
        statements.insert(each for roll, _participants in self._new for each in roll.tries)
        for roll in self._unasked.values():
            # Whether it still follows is not known until the roll that it hangs on is decided.
            roll.void, roll.state = True, State.SUSPENDED if self.undecided else State.DONE
            roll.save(update_fields=["void", "state"])
