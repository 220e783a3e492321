"""Noting what each link of a page means, so that it survives renaming and shows as a backlink."""

from collections.abc import Callable

from campaign.hidden import without_comments
from journal.addresses import fold_name, readings_of
from journal.markdown import linked_addresses
from journal.models import Page

_LONGEST_NAME = 300


def bind_links(page: Page, key_of: Callable[[str], str], *, in_gm_text: bool) -> None:
    """A name that already stood in the text keeps its meaning, even if this writer cannot see it."""
    links = page.links.filter(in_gm_text=in_gm_text)
    before = dict(links.values_list("name", "target"))
    known = {fold_name(name): key for name, key in before.items()}
    meant: dict[str, str] = {}
    for address in linked_addresses(page.gm_text if in_gm_text else without_comments(page.text)):
        for name in (fold_name(name) for name, _heading in readings_of(address)):
            if 0 < len(name) <= _LONGEST_NAME:
                meant[name] = known.get(name) or key_of(name)
                if meant[name]:
                    break
    links.filter(name__in=[name for name, key in before.items() if meant.get(name) != key]).delete()
    links.model.objects.bulk_create(
        links.model(page=page, in_gm_text=in_gm_text, name=name, target=key)
        for name, key in sorted(meant.items())
        if before.get(name) != key
    )
