"""The demo ends in the middle of an evening, with a fight on the table."""

from dunkel.demo.table import Table, player_of
from sessions.play import chat, fights, scenes, trials


def add(table: Table) -> None:
    gm, party = table.gm, [character.uid for character in table.party]
    scenes.start_session(gm, "Ner i tornets källare")
    chat.say(gm, "Trappan slutar i svart vatten. Någonstans i mörkret skramlar en kedja.")
    chat.say(player_of(table.scout), "Jag smyger före och kikar runt hörnet.")
    trials.roll_test(player_of(table.scout), table.scout.uid, "action.hide", dc=12)
    fights.start_fight(gm, fights.Arrivals(party, ref="vatte", count=4))
    fights.join_fight(gm, fights.Arrivals(ref="troll", hidden=True))
    trials.request_test(gm, party, "action.spot", dc=14, dc_secret=True, reason="Något rör sig bakom pelaren")
