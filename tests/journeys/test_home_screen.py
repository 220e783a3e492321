"""Dunkel as an app on a phone's home screen."""

import io
import json

from PIL import Image

from tests.cast import Cast


def test_chromium_finds_it_installable_in_both_languages(browser, server, tmp_path, chromium):
    for language in "sv", "en":
        # Nothing can be installed from an incognito window, which is what `open_page` gives.
        with browser.browser_type.launch_persistent_context(tmp_path, locale=language, **chromium) as context:
            page = context.pages[0]
            page.goto(server)
            devtools = context.new_cdp_session(page)
            assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
            found = devtools.send("Page.getAppManifest")
            manifest = json.loads(found["data"])
            assert (found["errors"], manifest["lang"], manifest["display"]) == ([], language, "standalone")
            for icon in found["manifest"]["icons"]:
                width, height = Image.open(io.BytesIO(page.request.get(icon["url"]).body())).size
                assert f"{width}x{height}" == icon["sizes"]


def test_the_frame_takes_the_pages_colour_and_keeps_out_of_a_notch(open_page):
    cast = Cast()
    colours = """() => {
      const metas = [...document.querySelectorAll("[name=theme-color]")], { style } = new Option();
      style.color = metas.find((each) => matchMedia(each.media).matches).content;
      return [style.color, getComputedStyle(document.body).backgroundColor];
    }"""
    page = open_page(cast.owner, phone=True)
    for chosen, system in ("", "light"), ("", "dark"), ("light", "dark"), ("dark", "light"):
        cast.owner.user.theme = chosen
        cast.owner.user.save()
        page.emulate_media(color_scheme=system)
        page.goto(cast.campaign.get_absolute_url())
        frame, paper = page.evaluate(colours)
        assert frame == paper

    insets = {"top": 40, "left": 30, "bottom": 20}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    top, tab = page.locator(".top").bounding_box(), page.locator(".tabs a").first.bounding_box()
    assert top["y"] >= 40
    assert min(top["x"], tab["x"]) >= 30
    assert tab["y"] + tab["height"] <= 740 - 20
