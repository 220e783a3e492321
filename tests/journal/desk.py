"""Writing and reading the journal as the cast."""

from dataclasses import replace
from io import BytesIO

from django.urls import reverse
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from journal.actions.sharing import share_page
from journal.actions.writing import create_page, edit_page
from journal.drafts import Draft, Sharing
from tests.cast import client_of


def sharing(audience, readers=(), readers_may_edit=False):
    return Sharing(audience, frozenset(each.pk for each in readers), readers_may_edit)


def photo(width=40, height=30):
    content, exif = BytesIO(), Image.Exif()
    exif[271] = "Kameramärke"
    Image.new("RGB", (width, height), "red").save(content, "JPEG", exif=exif)
    return content.getvalue()


def pressing(reply, name):
    """What the button of that name sends."""
    return {name: LexborHTMLParser(reply.content).css_first(f"button[name={name}]").attributes["value"]}


class Desk:
    def __init__(self, cast):
        self.cast = cast

    def write(self, title, text="", gm_text="", *, to="all", readers=(), by=None, editable=False):
        draft = Draft(title, "place", text, gm_text)
        return create_page(by or self.cast.gm, draft, sharing(to, readers, editable))

    def edit(self, page, by=None, **changes):
        by = by or self.cast.gm
        page.refresh_from_db()
        saved = Draft.of(page, by)
        edit_page(by, page, replace(saved, **changes), saved.version)
        page.refresh_from_db()

    def share(self, page, to, *readers):
        share_page(self.cast.gm, page, sharing(to, readers))

    def url(self, route, *args):
        return reverse(route, args=[self.cast.campaign.pk, *args])

    def open(self, who, url, **query):
        reply = client_of(who).get(url, query)
        assert reply.status_code == 200
        return LexborHTMLParser(reply.content.decode())

    def form(self, who, page):
        """What the edit form sends if nothing is typed."""
        shown = self.open(who, self.url("journal:edit", page.pk))
        fields = {
            name: shown.css_first(f"[name={name}]").attributes["value"] for name in ("title", "version")
        }
        texts = {each.attributes["name"]: each.text() for each in shown.css("main textarea")}
        return fields | texts | {"kind": shown.css_first("[name=kind] [selected]").attributes["value"]}

    def post(self, who, route, *args, **data):
        return client_of(who).post(self.url(route, *args), data, follow=True)

    def links(self, who, page):
        """The words and addresses of the [[links]] that lead somewhere."""
        found = self.open(who, page.get_absolute_url()).css("article a.wiki")
        return {link.text(): link.attributes["href"] for link in found}

    def mentions(self, who, url):
        return [link.text() for link in self.open(who, url).css("#mentions a")]

    def search(self, who, words, group="pages", **more):
        page = self.open(who, self.url("search:results"), q=words, **more)
        return [title.text() for title in page.css(f"#found-{group} li b")]
