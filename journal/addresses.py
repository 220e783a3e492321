"""How the address of a link is read: `Folder/Name#Heading`."""

from django.utils.text import slugify

from accounts.models import fold


def fold_name(name: str) -> str:
    """An iPhone types a curled apostrophe."""
    return fold(name).replace("’", "'")


def readings_of(address: str) -> list[tuple[str, str]]:
    """Names, each with its heading. The longest comes first, since a title may have a # or a / of its own."""
    path, _, heading = address.partition("#")
    name = path.rpartition("/")[2].strip().removesuffix(".md")
    heading = heading.rpartition("#")[2].strip()
    return list(dict.fromkeys([(address, ""), (path.strip(), heading), (name, heading)]))


def anchor_of(heading: str) -> str:
    return f"heading-{slugify(heading, allow_unicode=True)}"
