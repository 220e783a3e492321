import unicodedata

import pytest

from adventures.importers.markdown import MarkdownReader
from rules.tables.book import BOOK

TEXT = (
    "## Salen\n> Fyra pelare.\n\nDrabbning: 4 vättar\nFälla: En grop. Leta SG 17, fall på 6 m\nSkatt: 2t6 sp"
)


@pytest.mark.parametrize(
    "saved", [unicodedata.normalize("NFD", TEXT), TEXT.replace(" ", "\N{NO-BREAK SPACE}")]
)
def test_a_text_from_a_mac_or_a_web_page_is_read_as_a_clean_one(saved):
    outline = MarkdownReader(BOOK, {}, {}).outline(saved, "Tornet")
    (trap,) = outline.places[0].traps
    assert (trap.rule.find_dc, trap.rule.metres, len(outline.encounters[0].creatures)) == (17, 6, 4)
