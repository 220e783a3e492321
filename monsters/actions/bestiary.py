"""Building, removing, copying and revealing sorts of monster."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import Campaign, LogEntry, LogKind, Member
from monsters.access import entry_of, monster_of, other_seats, saved_monsters
from monsters.conversion import FIELDS
from monsters.models import Monster, Revelation, points_of
from monsters.remarks import Remark
from rules.monsters.block import StatBlock
from rules.monsters.fit import check, fitted
from rules.text import Refused, Text

MAX_MONSTERS = 20_000
_LACKING = Text(
    "Left out, since this campaign's rules lack it: {keys}.",
    "Togs bort, eftersom kampanjens regler saknar det: {keys}.",
)


def log(changing: CampaignChange, kind: LogKind, text: Text, **values: object) -> LogEntry:
    """Tell the GMs, and only them."""
    changing.notify("monsters", secret=True)
    return changing.log(kind, text.format(**values), secret=True)


def check_room(changing: CampaignChange, count: int) -> None:
    if changing.campaign.monsters.filter(removed=False).count() + count > MAX_MONSTERS:
        reason = Text(
            "A campaign holds at most {limit} monsters, unfinished conversions included.",
            "En kampanj rymmer högst {limit} monster, oavslutade konverteringar inräknade.",
        )
        raise Refused(reason.format(limit=MAX_MONSTERS))


def reprice(campaign: Campaign) -> None:
    """Bring the stored FP totals up to date with the campaign's rules."""
    changed = []
    for row in campaign.monsters.only("stored_block", "points").iterator(chunk_size=100):
        if (points := points_of(row.block, campaign.book)) != row.points:
            changed.append(Monster(pk=row.pk, points=points))
    Monster.objects.bulk_update(changed, ["points"], batch_size=500)


def create_monster(
    actor: Member, block: StatBlock, token: FormToken = None, *, original: str = ""
) -> Monster:
    with gm_change(actor, token) as changing:
        check(block, changing.campaign.book)
        check_room(changing, 1)
        monster = Monster(campaign=changing.campaign, original=original).hold(block, changing.campaign.book)
        monster.save()
        log(
            changing,
            LogKind.MONSTER,
            Text("Built the monster {name}", "Byggde monstret {name}"),
            name=block.name,
        )
        return monster


def change_monster(
    actor: Member, monster_id: int, version: int, block: StatBlock, token: FormToken = None
) -> Monster:
    """Saving also clears the remarks, which the builder has shown."""
    with gm_change(actor, token) as changing:
        monster = monster_of(changing.actor, monster_id)
        if monster.version != version:
            raise Refused(
                Text(
                    "Someone has changed this monster meanwhile. Save yours as a new one, and both are kept.",
                    "Någon har ändrat monstret under tiden. Spara ditt som ett nytt, så finns båda kvar.",
                )
            )
        check(block, changing.campaign.book)
        monster.version += 1
        monster.hold(block, changing.campaign.book).save()
        log(
            changing,
            LogKind.MONSTER,
            Text("Changed the monster {name}", "Ändrade monstret {name}"),
            name=block.name,
        )
        return monster


def set_removed(actor: Member, monster_id: int, removed: bool, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        monster = monster_of(changing.actor, monster_id)
        monster.removed = removed
        monster.save(update_fields=["removed"])
        return log_removal(changing, monster.name, removed)


def log_removal(changing: CampaignChange, name: Text | str, removed: bool) -> LogEntry:
    text = (
        Text("Removed {name}", "Tog bort {name}")
        if removed
        else Text("Restored {name}", "Återställde {name}")
    )
    return log(changing, LogKind.MONSTER, text, name=name)


def copy_monsters(
    actor: Member, source: Member, monster_ids: Sequence[int], token: FormToken = None
) -> LogEntry:
    """Into the actor's campaign, from another that the same user runs as `source`."""
    with gm_change(actor, token) as changing:
        source = get_object_or_404(other_seats(changing.actor), pk=source.pk)
        originals = list(saved_monsters(source).filter(pk__in=monster_ids).order_by("id"))
        if not originals:
            raise Refused(Text("There is nothing to copy.", "Det finns inget att kopiera."))
        check_room(changing, len(originals))
        copies = Monster.objects.bulk_create((_copy(changing, each) for each in originals), batch_size=500)
        text = Text("Copied {what} from {source} to {target}", "Kopierade {what} från {source} till {target}")
        if any(
            copy.stored_remarks != each.stored_remarks for copy, each in zip(copies, originals, strict=True)
        ):
            lacking = Text("house rules that it lacks were left out", "husregler som saknas där togs bort")
            text = Text.join([text, lacking], "; ")
        return log(
            changing,
            LogKind.MONSTER,
            text,
            what=counted(copies),
            source=source.campaign,
            target=changing.campaign,
        )


def counted(monsters: Sequence[Monster]) -> Text:
    return (
        monsters[0].name
        if len(monsters) == 1
        else Text("{n} monsters", "{n} monster").format(n=len(monsters))
    )


def _copy(changing: CampaignChange, monster: Monster) -> Monster:
    block, missing = fitted(monster.block, changing.campaign.book)
    lacking = [Remark("original", FIELDS["original"], _LACKING.format(keys=", ".join(missing)))] * bool(
        missing
    )
    copy = Monster(campaign=changing.campaign, original=monster.original)
    return copy.hold(block, changing.campaign.book, monster.remarks + lacking)


def reveal(actor: Member, ref: str, name: Text, description: Text, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        shown = {"name_en": name.en, "name_sv": name.sv}
        shown |= {"description_en": description.en, "description_sv": description.sv}
        Revelation.objects.update_or_create(
            shown, campaign=changing.campaign, ref=entry_of(changing.actor, ref).ref
        )
        changing.notify("party")
        return log(
            changing,
            LogKind.REVEAL,
            Text("Showed {name} to the players", "Visade {name} för spelarna"),
            name=name,
        )


def conceal(actor: Member, ref: str, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        revelation = get_object_or_404(changing.campaign.revelations, ref=ref)
        revelation.delete()
        changing.notify("party")
        return log(
            changing,
            LogKind.REVEAL,
            Text("Hid {name} from the players", "Dolde {name} för spelarna"),
            name=revelation.name,
        )
