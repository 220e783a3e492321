"""A TV is paired from a phone, and shows the evening without scrolling."""

from io import BytesIO

from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from characters.files.portraits import set_portrait
from journal.actions.pictures import add_picture
from monsters.actions.encounters import add_monsters
from sessions.models import Combatant
from sessions.play import fights, scenes
from tests.cast import Cast
from tests.journal.desk import Desk
from tests.journeys.pace import hurried
from tests.journeys.steps import await_live, press
from tests.table.evening import Evening

_CUT_OFF = """() => [...document.querySelectorAll(".figure, .strip > *, .telling, img")].filter((each) => {
    const own = each.getBoundingClientRect();
    const room = (each.closest(".faces") ?? document.body).getBoundingClientRect();
    return own.top < room.top - 1 || own.bottom > room.bottom + 1 || own.right > innerWidth;
}).length"""


def drawing():
    file = BytesIO()
    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 50).save(file, "PNG")
    return file.getvalue()


def test_an_evening_on_the_tv(server, open_page, look, dice):
    cast = Cast()
    evening, desk = Evening(cast, dice), Desk(cast)
    party = [
        cast.character,
        *(
            evening.hero(name, using=["longsword"])
            for name in ("Björnulf", "Ärla", "Broder Örjan av Lindormsklippan")
        ),
    ]
    set_portrait(cast.owner, party[2], drawing())
    gm, anna = open_page(cast.gm, phone=True), open_page(cast.owner, phone=True)
    tv = open_page(language="en", viewport={"width": 1280, "height": 720}, color_scheme="dark")

    def shows(words, name):
        expect(tv.locator("#regions")).to_contain_text(words)
        tv.wait_for_function("() => document.getAnimations().every((each) => each.playState === 'finished')")
        assert tv.evaluate(_CUT_OFF) == 0
        look(tv, f"tv-{name}", full_page=False)

    with hurried(tv):  # It belongs to no member, and loads itself again and again.
        tv.goto("/tv")
        code = tv.locator("#code").inner_text()
        gm.goto(reverse("table:pair_tv", args=[cast.campaign.pk]))
        gm.get_by_label("Koden som tv:n visar").fill(code.lower())
        press(gm, "Anslut")
        look(gm, "tv-pairing")
        shows("Dag 1", "party")
        await_live(tv)

        goblins = evening.rolling([4] * 4, add_monsters, cast.gm, None, "vatte", 4).individuals.order_by("pk")
        evening.fight(*party, *goblins, dice=[17, 19, 12, 5, 14])
        evening.attack(party[1], goblins[3], 20, 3)
        shows("Perfekt!", "perfect")
        evening.attack(party[2], goblins[0], 19, 8, 1)
        shows("faller", "felled")
        tv.emulate_media(color_scheme="light")
        for count in 5, 11, 76:
            dice[:] = [4] * 400
            fights.join_fight(cast.gm, fights.Arrivals(ref="wolf", count=count, in_bands=False))
            expect(tv.locator(".figure")).to_have_count(Combatant.objects.count())
            shows("Runda 1", f"and-{count}")
        scenes.end_fight(cast.gm)

        letter = desk.write(
            "Brevet från tornet", "Kom till tornet när månen är full. **Kom ensam.**", to="gm"
        )
        add_picture(cast.gm, letter, drawing(), "Sigillet")
        anna.goto(reverse("table:table", args=[cast.campaign.pk]))
        gm.goto(letter.get_absolute_url())
        press(gm, "Visa för alla vid bordet")
        shows("Kom ensam.", "letter")
        tv.wait_for_function("() => document.querySelector('.on-stage img').naturalWidth === 900")
        expect(anna.locator(".shown img")).to_be_in_viewport()
        anna.wait_for_function("() => document.getAnimations().length === 0")
        look(anna, "tv-letter-on-a-phone", full_page=False)
        anna.locator(".shown summary").tap()
        expect(anna.locator(".shown img")).to_be_hidden()
        gm.goto(anna.url)
        press(gm, "Ta ner")
        shows("Björnulf", "after")
        expect(anna.locator(".shown")).to_have_count(0)

        gm.goto(reverse("table:pair_tv", args=[cast.campaign.pk]))
        gm.get_by_role("button", name="Koppla från: Tv 1").click()
        press(gm, "Ja, koppla från")
        expect(tv.locator("#code")).to_be_visible()
        look(tv, "tv-code", full_page=False)
        tv.close()
