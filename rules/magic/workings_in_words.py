"""The workings of an effect or a trait, as a reader is told of them."""

from collections.abc import Iterable

from rules.magic.effects import Figures
from rules.magic.workings import Whom, Workings
from rules.monsters.terms import KINDS
from rules.tables.book import Rulebook
from rules.terms import TAGS
from rules.text import Text, signed

STATES = {
    "flees": Text("flees", "flyr"),
    "silenced": Text("can cast nothing that needs words", "kan inte utföra något som kräver ord"),
    "charmed": Text("will not harm the caster's side", "skadar inte utförarens sida"),
    "sees_invisible": Text("sees the invisible", "ser det osynliga"),
}
KNACKS = {
    "alert": Text(
        "is never surprised or attacked from behind", "kan inte överraskas eller anfallas bakifrån"
    ),
    "flanks": Text("every second one attacks from behind", "varannan anfaller bakifrån"),
    "last_round": Text("fights on for a round after falling", "slåss en runda till efter att ha fallit"),
    "digests": Text("digests those whom it paralyses", "smälter dem som den paralyserar"),
}
ENDINGS = {
    "wound": Text("a wound", "ett sår"),
    "attacking": Text("attacking", "att anfalla"),
    "concentration": Text("lost concentration", "tappad koncentration"),
}
NEW_SAVES = {
    "turn": Text("a new save each turn", "ett nytt räddningsslag varje drag"),
    "week": Text("a new save each week", "ett nytt räddningsslag varje vecka"),
}
SHAPES = {
    "disc": Text("A disc", "En cirkel"),
    "cone": Text("A cone as long as the range", "En kon, lika lång som räckvidden"),
    "ray": Text("A ray as long as the range", "En stråle, lika lång som räckvidden"),
}
COUNTS = {
    "images": Text("Copies that take attacks", "Kopior som tar anfall"),
    "hit_dice": Text("Hit dice that it takes hold of", "Livstärningar som den biter på"),
    "rounds": Text("Rounds that it lasts", "Rundor som den varar"),
}


def _clauses(*pairs: tuple[object, Text]) -> Text:
    """Each wording whose value is there."""
    return Text.join((wording.format(it=value) for value, wording in pairs if value), "; ")


def _tags(tags: Iterable[str]) -> Text:
    return Text.listed(TAGS[tag] for tag in tags)


def endable(book: Rulebook) -> dict[str, Text]:
    """Each way to cast each effect, by the key that `ends` and `cancels` know it by."""
    return {
        ".".join(filter(None, [effect.key, variant])): way.name
        for effect in book.effects.values()
        for variant, way in effect.ways.items()
    }


def whom_text(whom: Whom) -> Text:
    def kinds(keys: Iterable[str]) -> Text:
        return Text.join(Text(KINDS[key].en.lower(), KINDS[key].sv.lower()) for key in keys)

    return _clauses(
        (kinds(whom.kinds), Text.same("{it}")),
        (whom.others_up_to_level, Text("others up to level {it}", "andra till och med grad {it}")),
        (whom.hit_dice, Text("{it} hit dice, the weakest first", "{it} livstärningar, de svagaste först")),
        (kinds(whom.spares), Text("never {it}", "aldrig {it}")),
        (whom.needs_mind, Text("not the mindless", "inte de själlösa")),
        (whom.willing, Text("only the willing", "bara villiga")),
        (
            whom.saves_from_hit_dice,
            Text("no save below {it} hit dice", "inget räddningsslag under {it} livstärningar"),
        ),
    )


def workings_text(does: Workings, book: Rulebook) -> Text:
    escape = Text("{test} DC {dc}", "{test} SG {dc}")
    escapes = (escape.format(test=book.numbers.get(each.test, each.test), dc=each.dc) for each in does.stuck)
    less = Text(f"takes {does.soaks} less of {{it}}", f"tar {does.soaks} mindre i skada av {{it}}")
    return _clauses(
        *((getattr(does, key), words) for key, words in (STATES | KNACKS).items()),
        (Text.join(escapes, " / "), Text("is stuck until {it}", "sitter fast till {it}")),
        (does.miss_chance, Text("{it}% of attacks on it miss", "{it} % av anfallen mot den missar")),
        (does.light, Text("lights {it} m around it", "lyser upp {it} m omkring sig")),
        (does.darkness, Text("darkens {it} m around it", "mörklägger {it} m omkring sig")),
        (_tags(does.immune), Text("is proof against {it}", "påverkas inte av {it}")),
        (
            _tags(does.immune_to_evil),
            Text("is proof against {it} by the evil", "påverkas inte av {it} från onda varelser"),
        ),
        (_tags(does.halves), less if does.soaks else Text("takes half of {it}", "tar halv skada av {it}")),
        (_tags(does.unless), Text("but all of {it}", "men tar full skada av {it}")),
        (_tags(does.doubles), Text("takes double of {it}", "tar dubbel skada av {it}")),
    )


def endings_text(does: Workings) -> Text:
    new_save = [NEW_SAVES[does.new_save]] if does.new_save else []
    return Text.join([*(ENDINGS[each] for each in does.ends_on), *new_save])


def ends_text(way: Figures, book: Rulebook) -> Text:
    names = (TAGS | endable(book)) if way.ends or way.cancels else {}
    by_save = "" if way.ends_by_save is None else signed(way.ends_by_save)
    return _clauses(
        (Text.join(names[key] for key in way.ends if key in names), Text.same("{it}")),
        (
            by_save,
            Text("by a new save at {it}, if it had a DC", "genom ett nytt slag med {it}, om det hade en SG"),
        ),
        (
            way.dispels,
            Text("any magic, by a test of caster level", "all magi, genom ett test av utförargrad"),
        ),
        (Text.join(names[key] for key in way.cancels if key in names), Text("cancels {it}", "tar ut {it}")),
    )
