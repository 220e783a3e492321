"""The demo's journal: a few linked pages, some of them secret."""

from dunkel.demo.table import Table, player_of
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from journal.models import Audience, Kind

_VALLEY = Draft(
    "Mörkdalen",
    Kind.PLACE,
    "Tolv gårdar och en kvarn, i skuggan av [[Det gamla tornet|det gamla tornet]].\n\n"
    "> Dimman ligger kvar till middagstid, och ingen hund skäller när ni kommer.\n\n"
    "# Att besöka\n- Kvarnen, där [[Mjölnar-Tova]] vet det mesta\n- Kapellet, där [[Broder Örjan]] växte upp",
    "Under kvarnen börjar en gång till [[Lindormens håla]].",
)
_TOWER = Draft(
    "Det gamla tornet",
    Kind.PLACE,
    "Tre våningar svart sten på åsen ovanför [[Mörkdalen]]. Porten är igenmurad **inifrån**.",
    "En [[vätte]] håller vakt på taket. Lönndörren på norra sidan leder till [[Lindormens håla]].",
)
_MILLER = Draft(
    "Mjölnar-Tova",
    Kind.PERSON,
    "Byns talesperson. Hon har mjöl i ögonbrynen och betalar för [[De försvunna fåren]].",
    "Det är hon som matar lindormen. Den har hennes son.",
)
_QUEST = Draft(
    "De försvunna fåren",
    Kind.QUEST,
    "Nio får är borta sedan fullmånen. Spåren leder mot [[Det gamla tornet]].\n\n"
    "[[Mjölnar-Tova]] lovar **20 guld** åt den som får slut på stölderna.",
)
_LAIR = Draft("Lindormens håla", Kind.PLACE, "Varm luft, fårben och ett ömsat skinn, långt som en roddbåt.")
_LETTER = Draft(
    "Brevet i kapellet", Kind.HANDOUT, "> Örjan, lita inte på någon som luktar mjöl.\n> *Fader Ulv*"
)
_GUESSES = Draft(
    "Våra misstankar", Kind.NOTE, "- Varför saknar [[Mjölnar-Tova]] inga får?\n- Vem murade porten?"
)


def add(table: Table) -> None:
    create_page(table.gm, _LAIR, Sharing(Audience.GM))
    for draft in (_VALLEY, _TOWER, _MILLER, _QUEST):
        create_page(table.gm, draft, Sharing(Audience.ALL))
    create_page(table.gm, _LETTER, Sharing(Audience.CHOSEN, frozenset({player_of(table.priest).pk})))
    create_page(player_of(table.scout), _GUESSES, Sharing(Audience.ALL, readers_may_edit=True))
