"""In every state the table fits its screen: a small phone upright and sideways, and a laptop."""

from datetime import UTC

from playwright.sync_api import expect

from common.rendering import speaking
from journal.actions.sharing import pin_page
from monsters.actions.encounters import add_monsters
from sessions.play import chat, fights, scenes, trials
from tests.cast import Cast
from tests.journal.desk import Desk
from tests.journeys.steps import at_table
from tests.table.evening import Evening

SIZES = {"phone": (360, 640), "sideways": (640, 360), "laptop": (1366, 700)}
LONG_NAME = "Broder Örjan Sigvardsson av Lindormsklippan"
_OUT_OF_SIGHT = """() => {
  const parts = "html, #turn > *, #latest > *, #hand > *, #next :is(a, button), #dock > *, .figure";
  return [...document.querySelectorAll(parts)].filter((each) => {
    if (each.matches("html")) return each.scrollWidth > innerWidth || each.scrollHeight > innerHeight;
    const { width, top, bottom, left, right } = each.getBoundingClientRect();
    const room = (each.closest("#floor") ?? document.body).getBoundingClientRect();
    return width && (top < room.top - 1 || bottom > room.bottom + 1 || left < -1 || right > innerWidth + 1);
  }).map((each) => each.outerHTML.slice(0, 90));
}"""


def test_every_state_fits(open_page, look, dice):
    cast = Cast()
    cast.character.delete()
    evening = Evening(cast, dice)
    cast.set_options(dying=True)
    aslaug = evening.hero(
        "Aslaug", "weapon_training:longsword", using=["longsword"], stamina=[5], fate=2, strength=2
    )
    others = [evening.hero(name, by=cast.other, using=["dagger"]) for name in ("Björnulf", LONG_NAME)]
    party = [aslaug, evening.mage("magic_missile", "sleep", "light", by=cast.other), *others]
    cast.set_options(hero_points=True)
    page = Desk(cast).write(
        "Vaktsalen", "> Fyra pelare bär ett sotigt valv.\n\nVättarna gömmer sig.", to="gm"
    )
    pin_page(cast.gm, page.pk)
    pages = {name: at_table(open_page, getattr(cast, name)) for name in ("gm", "owner", "spectator")}
    pages["owner"].emulate_media(color_scheme="dark")

    faults = []

    def fits(state, *viewers):
        for name in viewers or ("gm", "owner"):
            for size, (width, height) in SIZES.items():
                pages[name].set_viewport_size({"width": width, "height": height})
                pages[name].evaluate("document.getAnimations().forEach((each) => each.finish())")
                look(pages[name], f"stage-{state}-{name}-{size}", full_page=False)
                faults.extend((state, name, size, each) for each in pages[name].evaluate(_OUT_OF_SIGHT))

    fits("idle")
    scenes.start_session(cast.gm, "Korptornet")
    chat.say(cast.other, "Jag sa ju att det luktade vätte.")
    trials.request_test(cast.gm, [each.uid for each in party], "action.spot", dc=12)
    fits("asked")
    evening.answer(20)
    with speaking("sv", UTC):
        goblins = list(
            evening.rolling([4] * 4, add_monsters, cast.gm, None, "vatte", 4).individuals.order_by("pk")
        )
    scenes.close_scene(cast.gm)
    evening.fight(*party, *goblins, dice=[19, 12, 9, 5, 16])
    pages["owner"].locator(f"[data-aim='{goblins[1].uid}']").click()
    expect(pages["owner"].locator("#strike")).to_contain_text("Långsvärd mot Vätte 2")
    fits("my-turn")
    evening.attack(aslaug, goblins[0], 12)
    fits("choosing", "owner")
    assert pages["owner"].locator(".event.waiting summary").bounding_box()["width"] > 200
    evening.keep(evening.rolls(purpose="attack")[-1], 6, 1)
    evening.next_turn()
    evening.attack(goblins[1], [aslaug, others[1]], 19, 4, 15, 2, 3, whole_band=True)
    fits("waiting", "gm", "owner", "spectator")
    evening.attack(goblins[1], aslaug, 19, 6, 19, 6, 3, whole_band=True)
    evening.answer(2)
    fits("dying")
    dice[:] = [4] * 40
    fights.join_fight(cast.gm, fights.Arrivals(ref="wolf", count=11, in_bands=False))
    fights.join_fight(cast.gm, fights.Arrivals(ref="troll", hidden=True))
    expect(pages["gm"].locator(".figure")).to_have_count(20)
    fits("twenty")
    pages["owner"].context.set_offline(True)
    expect(pages["owner"].locator("#offline")).to_be_visible()
    fits("offline", "owner")
    assert faults == []
