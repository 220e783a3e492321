"""The demo ends in the middle of an evening, in the first adventure's ambush."""

from adventures.actions import mapping, running
from adventures.first import add_first_adventure
from dunkel.demo.table import Table, player_of
from sessions.play import chat, scenes, trials


def add(table: Table) -> None:
    gm, party = table.gm, [character.uid for character in table.party]
    village, mouth, tool_room, _chamber, hall, *_ahead = add_first_adventure(gm).places.all()
    scenes.start_session(gm, "Klockan under berget")
    running.show_place(gm, village.pk)
    for place in mouth, tool_room, hall:
        running.show_place(gm, place.pk)
        mapping.bring_party_to_place(gm, place.pk)
    chat.say(player_of(table.scout), "Jag smyger före och kikar runt pelaren.")
    trials.roll_test(player_of(table.scout), table.scout.uid, "action.hide", dc=12)
    running.start_encounter(gm, hall.encounters.get().pk)
    trials.request_test(gm, party, "action.spot", dc=14, dc_secret=True, reason="Något rör sig bakom pelaren")
