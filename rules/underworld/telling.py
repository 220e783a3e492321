"""A level in words: what is read aloud, the GM's notes, and the treasure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from rules.gear import money
from rules.gear.hoards import Coins, Contents, Lot
from rules.gear.things import TROLL_BREW
from rules.random_tables import included_tables
from rules.space.scene import SECRET_DOOR_DC
from rules.text import NO_TEXT, Text
from rules.underworld.level import Heading, Level, Room, Way
from rules.underworld.tables import BEASTS, CALLED, PASSAGES, SETTINGS, SNARES, VALUABLES, Passage, Setting

Entry = TypeVar("Entry")

_COUNTS = list(
    map(
        Text,
        ["two", "three", "four", "five", "six", "seven", "eight", "nine"],
        ["två", "tre", "fyra", "fem", "sex", "sju", "åtta", "nio"],
    )
)
_TOWARD: dict[Heading, Text] = {
    "north": Text("To the north", "Norrut"),
    "east": Text("To the east", "Österut"),
    "south": Text("To the south", "Söderut"),
    "west": Text("To the west", "Västerut"),
}
_WAYS = {
    "open": Text("- {toward}: [[{title}]]", "- {toward}: [[{title}]]"),
    "door": Text("- {toward}, by a door: [[{title}]]", "- {toward}, genom en dörr: [[{title}]]"),
    "secret": Text(
        "- {toward}, by a secret door (Search DC {dc}): [[{title}]]",
        "- {toward}, genom en lönndörr (Leta SG {dc}): [[{title}]]",
    ),
}
_HINT = Text("{toward}, {hint}", "{toward} {hint}")
_YOU_SEE = Text("You see {who} {doing}", "Ni ser {who} {doing}")
_AT_HAND = Text("Close by you see {who}.", "Alldeles intill ser ni {who}.")
_STAIRS = Text("Stairs lead further down.", "En trappa leder vidare ner.")
_HEADINGS = {
    "room": Text("The room", "Rummet"),
    "entrance": Text("The way in", "Ingången"),
    "guards": Text("Motive", "Drivkraft"),
    "rival": Text("The rival", "Rivalen"),
    "trap": Text("The trap", "Fällan"),
    "beast": Text("The lair", "Lyan"),
    "refuge": Text("Rest", "Vila"),
    "oddity": Text("The oddity", "Det underliga"),
    "cache": Text("The hiding place", "Gömstället"),
}
_KNOWS = Text("{rival} knows what {leader} fears", "{rival} vet vad {leader} är rädd för")
_AND_THE_WAY = Text(", and the secret door in {room}", " och känner till lönndörren i {room}")
_BACKGROUND = Text(
    "**What people say.** {hook}\n\n**What is going on.** {reason}\n\n**The leader** is {leader}, "
    "in [[{lair}]].{rival}\n\nWhen this level was made, the forecast gave a risk of {risk}% that "
    "someone dies, if the party fights everything and rests where it can. Seed: {seed}.",
    "**Vad folk säger.** {hook}\n\n**Vad som pågår.** {reason}\n\n**Ledaren** är {leader}, i [[{lair}]]."
    "{rival}\n\nNär nivån gjordes gav prognosen {risk}\N{NO-BREAK SPACE}% risk att någon dör, om "
    "sällskapet slåss mot allt och vilar där det går. Frö: {seed}.",
)
_LEADER = Text(
    "**{leader}:** {manner}\n\n**The heart of it.** What the party came for is here. {secret}",
    "**{leader}:** {manner}\n\n**Pudelns kärna.** Här finns det som sällskapet kom för. {secret}",
)
_RIVAL = Text("\n\n**The rival** is {rival}, in [[{room}]].", "\n\n**Rivalen** är {rival}, i [[{room}]].")
_SMALL_MAGIC = ("healing_brew", "lullaby_scroll", "glow_stone", "adder_broth", "dragon_coal", "oathbreaker")
_GREAT_MAGIC = ("rowan_wand", "tomte_cap", "holed_stone", "troll_belt", "barrow_sword", "mist_water")
_LEVEL_FOR_GREAT_MAGIC = 3


class ToldRoom(NamedTuple):
    title: Text
    aloud: Text
    notes: Text
    hoard: Contents | None


def _of(entries: Sequence[Entry], place: int) -> Entry:
    """A stored level may be older than the tables."""
    return entries[place % len(entries)]


def _headed(part: str, note: Text) -> Text:
    is_headed = note and part in _HEADINGS
    return (
        Text.same("**{heading}:** {note}").format(heading=_HEADINGS[part], note=note) if is_headed else note
    )


def named(foes: Sequence[str]) -> Text:
    """As in "three goblins and a hobgoblin"."""
    return Text.listed(
        Text.join([_COUNTS[count - 2], CALLED[key][1]], " ") if count > 1 else CALLED[key][0]
        for key, count in Counter(foes).items()
    )


class Telling:
    def __init__(self, level: Level) -> None:
        self._level, self._folk, lot = level, level.order.folk, Random(level.order.seed)
        tables = included_tables()
        sorts = ("women", "men") if self._folk.names == "names" else (self._folk.names,)
        self.leader, self.rival = lot.sample([each.text for key in sorts for each in tables[key].entries], 2)
        self._names = {"leader": self._link(self.leader), "rival": self._link(self.rival)}
        self._sounds = lot.sample(
            [each.text for each in tables["sounds"].entries], len(tables["sounds"].entries)
        )
        self._valuables, self._luck = lot.sample(VALUABLES, 2), lot.random()
        self._shift = lot.randrange(len(self._folk.wants))
        self.story = _of(self._folk.stories, level.story)

    @staticmethod
    def _link(name: Text) -> Text:
        return Text.same("[[{name}]]").format(name=name)

    @property
    def background(self) -> Text:
        level, story = self._level, self.story
        rivals = (self._setting(each).title for each in level.rooms if each.role == "rival")
        return _BACKGROUND.format(
            hook=story.hook,
            reason=story.reason.format(**self._names),
            leader=self._names["leader"],
            lair=self._setting(level.rooms[-1]).title,
            rival=next((_RIVAL.format(rival=self._names["rival"], room=each) for each in rivals), NO_TEXT),
            risk=round(100 * level.risk),
            seed=level.order.seed,
        )

    def room(self, number: int) -> ToldRoom:
        room = self._level.rooms[number]
        setting, own, hints = self._setting(room), self._passage(room), [*self._hints(number)]
        # The quiet rooms get a sound, and each has its own.
        quiet = [each for each in self._level.rooms[:number] if not each.foes]
        is_quiet = not (room.foes or hints or setting.has_a_sound or room.role == "rival")
        sound = self._sounds[len(quiet) :][:is_quiet]
        first = [own.aloud, setting.aloud] if room.role == "entrance" else [setting.aloud, own.aloud]
        ways = Text.join(map(self._way, room.site.ways), "\n")
        return ToldRoom(
            setting.title,
            Text.join(filter(None, [Text.join(first, " "), Text.join([*hints, *sound], " ")]), "\n\n"),
            Text.join(
                filter(None, [_headed(room.role, own.note), _headed("room", setting.note), ways]), "\n\n"
            ),
            self._hoard(room),
        )

    def _setting(self, room: Room) -> Setting:
        return _of(SETTINGS[room.site.shape], room.setting)

    def _way(self, way: Way) -> Text:
        title = self._setting(self._level.rooms[way.to]).title
        return _WAYS[way.kind].format(toward=_TOWARD[way.heading], title=title, dc=SECRET_DOOR_DC)

    def _passage(self, room: Room) -> Passage:
        folk, names = self._folk, self._names
        if room.role in PASSAGES:
            return _of(PASSAGES[room.role], room.detail)
        if room.role == "trap":
            return _of(SNARES, room.detail)
        if room.role == "rival":
            rival = _of(folk.rivals, room.detail)
            return Passage(
                aloud=rival.aloud,
                note=Text.join([rival.note.format(**names), self._what_the_rival_knows()], " "),
            )
        if not room.foes:
            return Passage(aloud=NO_TEXT, note=NO_TEXT)
        if room.role == "beast":
            beast = BEASTS[room.foes[0]]
            return Passage(aloud=beast.aloud.format(who=named(room.foes)), note=beast.note)
        if room.role == "guards":
            wish = _of(folk.wants, room.detail + self._shift).format(**names)
            aloud = _YOU_SEE.format(who=named(room.foes), doing=_of(folk.doings, room.detail))
            return Passage(aloud=aloud, note=wish)
        scene, followers = _of(folk.scenes, room.detail), room.foes[1:]
        aloud_parts = [
            scene.aloud.format(who=named(room.foes[:1])),
            _AT_HAND.format(who=named(followers)) if followers else NO_TEXT,
            _STAIRS,
        ]
        note = _LEADER.format(manner=scene.note, secret=self.story.secret.format(**names), **names)
        return Passage(aloud=Text.join(filter(None, aloud_parts), " "), note=note)

    def _what_the_rival_knows(self) -> Text:
        hiding = [each for each in self._level.rooms if any(way.kind == "secret" for way in each.site.ways)]
        door = [_AND_THE_WAY.format(room=self._setting(each).title) for each in hiding[:1]]
        return Text.join([_KNOWS.format(**self._names), *door, Text.same(".")], "")

    def _hints(self, number: int) -> Iterator[Text]:
        """Of the leader and the beast, in each room that leads openly to them."""
        for way in self._level.rooms[number].site.ways:
            ahead = self._level.rooms[way.to]
            if number in ahead.site.neighbours and ahead.foes and ahead.role in ("leader", "beast"):
                hints = self._folk.hints if ahead.role == "leader" else BEASTS[ahead.foes[0]].hints
                if (place := ahead.site.neighbours.index(number)) < len(hints):
                    yield _HINT.format(toward=_TOWARD[way.heading], hint=_of(hints, place + self._shift))

    def _hoard(self, room: Room) -> Contents | None:
        """Rather too little than too much. About every other level has one magic thing."""
        if room.role not in ("leader", "cache"):
            return None
        wealth, is_leaders = min(self._level.party_level, 20), room.role == "leader"
        coins = Coins(amount=f"{2 * wealth}t6", worth=money.GOLD.worth // (1 if is_leaders else 10))
        worth = (15 if is_leaders else 5) * wealth * money.GOLD.worth
        lots = [Lot(name=str(self._valuables[is_leaders]), worth=worth)]
        magic = _GREAT_MAGIC if wealth >= _LEVEL_FOR_GREAT_MAGIC else _SMALL_MAGIC
        if not is_leaders:
            lots.append(Lot(thing=TROLL_BREW))
        elif (place := int(2 * self._luck * len(magic))) < len(magic):
            lots.append(Lot(thing=magic[place]))
        return Contents(coins=(coins,), lots=tuple(lots))
