"""What one conversion accepts. The limits also keep its time linear in the size of the input."""

from rules.text import Refused, Text

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 10**6
MAX_MONSTERS = 5_000
MAX_LINES = 400_000
MAX_COLUMNS = 200
MAX_JSON_DEPTH = 32
MAX_HTML_DEPTH = 512
MAX_NAME_LENGTH = 100
MAX_FIELD_LENGTH = 2_000
MAX_PROSE_LENGTH = 20_000
MAX_ENTRY_LENGTH = 50_000  # one spell or feat

_TOO_LARGE = Text(
    "This is larger than {limit} MB. Split it and convert one part at a time.",
    "Det här är större än {limit} MB. Dela upp det och konvertera en del i taget.",
)
_TOO_MANY_MONSTERS = Text(
    "There are more than {limit} monsters here. Split them and convert one part at a time.",
    "Här finns fler än {limit} monster. Dela upp dem och konvertera en del i taget.",
)
_TOO_MANY_LINES = Text(
    "There are more than {limit} lines here. Split them and convert one part at a time.",
    "Här finns fler än {limit} rader. Dela upp dem och konvertera en del i taget.",
)
_HTML_TOO_DEEP = Text(
    "This HTML has more than {limit} tags inside one another. Open it in a browser, and copy the text.",
    "Denna HTML har fler än {limit} taggar inuti varandra. Öppna den i en webbläsare och kopiera texten.",
)


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="surrogatepass")) > MAX_BYTES
    ):
        raise Refused(_TOO_LARGE.format(limit=MAX_MEGABYTES))


def check_monster_count(count: int) -> None:
    if count > MAX_MONSTERS:
        raise Refused(_TOO_MANY_MONSTERS.format(limit=MAX_MONSTERS))


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise Refused(_TOO_MANY_LINES.format(limit=MAX_LINES))


def check_html_depth(depth: int) -> None:
    if depth > MAX_HTML_DEPTH:
        raise Refused(_HTML_TOO_DEEP.format(limit=MAX_HTML_DEPTH))
