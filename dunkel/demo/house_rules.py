from campaign.actions.house_rules import add_entry
from characters.adjustments.actions import add_adjustment
from dunkel.demo.table import Table
from house_rules.actions import change_entry
from rules.text import Text


def add(table: Table) -> None:
    def own(kind: str, name: str, description: str, **figures: object) -> None:
        add_entry(table.gm, kind, {"name": Text.same(name), "description": Text.same(description), **figures})

    own(
        "weapons",
        "Björnspjut",
        "Tvärslån bakom bladet håller det spetsade på avstånd.",
        price=600,
        martial=True,
        hands=2,
        damage="1t10",
        uses=["melee"],
    )
    own(
        "actions",
        "Simma",
        "Hålla huvudet över ytan i strömt vatten.",
        attribute="strength",
        armour_penalty=True,
    )
    own("feats", "Seg som enevirke", "Du tål mer än du ser ut att göra.", bonuses={"life": 2}, mighty=True)
    own("abilities", "Trollsyn", "Du ser vad som döljer sig bakom en synvilla.", price=2, uses_per_day=1)
    own(
        "effects",
        "Gnistregn",
        "Glödande gnistor yr ur din hand.",
        grade=2,
        spell=True,
        range={"base": 9, "per_level": 3},
        targets="several",
        duration="instant",
        save="reflex",
        save_halves=True,
        damage={"dice": "1t6", "plus": {"per_level": 1}},
    )
    change_entry(table.gm, "weapons", "sling", {"damage": "1t6"})
    add_adjustment(table.gm, table.scout, "save.will", 1, "Skogsråets gunst")
