"""What the archive holds, what it leaves out, and why. A model or field that is in neither fails a test.

The names here are the format. To change them, raise `format.VERSION` and add to `upgrades.UPGRADES`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from campaign import models as campaign
from characters import models as characters
from characters.models import adjustments, gear, losses, magic, things, uploads
from characters.models.effects import EFFECT_STATE
from exchange.archive import columns
from exchange.archive.adventure_tables import ADVENTURE_TABLES
from exchange.archive.columns import Codec, Model, checked, shaped
from exchange.archive.format import MAX_EVENT_TEXT, MAX_ROW_BYTES
from exchange.archive.map_tables import MAP_TABLES
from exchange.archive.table import Table
from journal import models as journal
from monsters import models as monsters
from monsters.faces import ALL_EMBLEMS
from monsters.remarks import load_remarks
from rolls import models as rolls
from rules import dice
from rules.character.build import Faith
from rules.character.losses import Cause
from rules.character.vitals import Kind, Vitals
from rules.gear.things import USES, Thing
from rules.monsters.block import StatBlock
from rules.options import Options
from rules.play import scripts
from rules.tables.book import GOODS_TABLES
from rules.tables.book import TABLES as BOOK_TABLES
from sessions import models as sessions

LEFT_OUT = {
    "accounts.Tally": "Counts requests to the old server.",
    "accounts.User": "Accounts belong to a server. A seat takes only its name along.",
    "accounts.User_groups": "Part of an account.",
    "accounts.User_user_permissions": "Part of an account.",
    "campaign.Invitation": "Its code is a password.",
    "campaign.Tv": "Its key is a password.",
    "campaign.UsedToken": "Guards against double taps on pages of the old server.",
    "exchange.ApiToken": "Part of an account.",
    "exchange.EarlierWhisper": "For its member alone, whose own copy has it.",
    "exchange.IncomingNotes": "A preview of files that the GM has.",
    "exchange.IncomingPage": "Part of a preview.",
    "exchange.IncomingPicture": "Part of a preview.",
    "exchange.KeptReply": "Guards against repeated requests to the old server.",
    "game_sessions.ActionTaken": "Only warns of a second action in this turn.",
    "game_sessions.CalendarFeed": "Its code is a password.",
    "game_sessions.Presence": "Who has the table open right now.",
    "maps.Step": "Only lets the latest changes to a map be undone.",
}

_Whole = Annotated[int, Field(strict=True, gt=-(2**31), lt=2**31)]


class _TurnState(TypedDict):
    round: _Whole
    acting: str | None
    slots: dict[str, tuple[_Whole, _Whole]]


def _among(keys: Iterable[str]) -> Codec:
    return shaped(Literal[tuple(map(str, keys))])


def _as_long_as_a_row(codec: Codec) -> Codec:
    """For what Dunkel itself can make megabytes long, and reads one at a time."""
    return replace(codec, longest=MAX_ROW_BYTES)


_NUMBERS = shaped(dict[str, _Whole])
_VITALS = checked(TypeAdapter(Vitals).validate_python)
_EVENT_TEXT = Codec(longest=MAX_EVENT_TEXT)
_BLOCK = _as_long_as_a_row(checked(StatBlock.model_validate))
_FAITH = _among(Faith)


def _consequence(name: str, model: Model, exported: str, **codecs: Codec) -> Table:
    return Table(name, model, "entry__campaign", f"entry void step {exported}", codecs)


_CAMPAIGN = (
    Table(
        "campaign",
        campaign.Campaign,
        "pk",
        "name description options=stored_options rounds_passed in_session scene created_at archived_at",
        {"options": checked(Options.model_validate)},
        {
            "gm_revision": "Tells open pages that they are behind.",
            "public_revision": "Tells open pages that they are behind.",
            "change_count": "Tells the server what it has missed.",
            "shows_map": "Follows from the maps.",
            "owner": "The importer becomes its owner.",
            "stored_bytes": "Measured anew.",
            "measured_bytes": "Measured anew.",
            "house_rules_version": "The key of a cache.",
            "creation_token": "Guards against a double tap.",
            "deleted_at": "A deleted campaign cannot be exported.",
        },
    ),
    Table(
        "seats",
        campaign.Member,
        "campaign",
        "name=user role joined_at left_at",
        {"name": columns.SEAT_NAME},
        {"private_revision": "Tells open pages that they are behind."},
    ),
    Table("covers", campaign.Cover, "campaign", "image", {"image": columns.PICTURE}),
    Table(
        "house_rules",
        campaign.HouseRule,
        "campaign",
        "table key fields",
        {"table": _among(BOOK_TABLES), "fields": shaped(dict[str, Any])},
    ),
    Table(
        "log",
        campaign.LogEntry,
        "campaign",
        "actor subject kind text_en text_sv reason secret confidant at_table link undo in_play reverses "
        "created_at",
        {"link": columns.PAGE_LINK, "text_en": _EVENT_TEXT, "text_sv": _EVENT_TEXT},
    ),
    _consequence("time_passed", campaign.TimePassed, "rounds"),
    _consequence(
        "rolls",
        rolls.Roll,
        "purpose label_en label_sv dice modifier parts=stored_parts dc dc_secret is_test perfect_from "
        "hidden audience state scene offered_to_fate overruled_total overruled_success",
        dice=checked(lru_cache(dice.parse), Annotated[str, Field(max_length=200)]),
        parts=shaped(list[tuple[str, str, _Whole]]),
    ),
    Table(
        "attempts",
        rolls.Attempt,
        "roll__entry__campaign",
        "roll faces typed by boost boost_faces",
        {},
        {"told_at": "Tells the table which event is the latest."},
    ),
)

_CREATURES = (
    Table(
        "creatures",
        characters.Creature,
        "campaign",
        "name uid is_monster is_stash attributes stated faith vitals=cached_vitals checkpoint_before "
        "checkpoint retired_at deleted_at",
        {
            "attributes": _NUMBERS,
            "stated": _NUMBERS,
            "faith": _FAITH,
            "vitals": _VITALS,
            "checkpoint": _VITALS,
            "checkpoint_before": columns.ENTRY_OR_ZERO,
        },
        {"last_attack": "Only decides what the table offers first."},
    ),
    Table("histories", characters.Creature.history.through, "creature__campaign", "creature entry=logentry"),
    Table(
        "characters",
        characters.Character,
        "campaign",
        "creature=creature_ptr owner borrower guest_name claimable approved from_paper archetype background "
        "personality epitaph portrait_version hero_start_level hero_level seen_entry seen_level",
    ),
    Table("private_notes", characters.PrivateNotes, "author__campaign", "character author text"),
    Table(
        "portraits", uploads.Portrait, "character__campaign", "character image", {"image": columns.PORTRAIT}
    ),
    Table(
        "uploads",
        uploads.Upload,
        "campaign",
        "uploader name content ignored_keys declined reason",
        {"content": columns.CHARACTER_FILE, "ignored_keys": _as_long_as_a_row(shaped(list[str]))},
        {"private_notes": "For the uploader alone, whose own export has them."},
    ),
    Table(
        "successions",
        characters.Succession,
        "player__campaign",
        "predecessor player points inherits_coins inherits_gear",
    ),
    Table(
        "ledger",
        characters.LedgerEntry,
        "creature__campaign",
        "creature entry currency sequence amount balance_after is_award received_after reverses",
    ),
    _consequence("improvements", characters.Improvement, "creature key target paid die roll lost_in"),
    _consequence("due_losses", losses.DueLoss, "settled_in creature cause", cause=_among(Cause)),
    _consequence("losses", losses.Loss, "improvement"),
    _consequence("faith_changes", losses.FaithChange, "creature before", before=_FAITH),
    _consequence("known_spells", magic.KnownSpell, "creature key from_master"),
    _consequence("available_spells", magic.AvailableSpell, "settled_in creature key"),
    _consequence("failed_studies", magic.FailedStudy, "creature key day"),
    _consequence("prayers", magic.Prayer, "settled_in creature wish"),
    _consequence("adjustments", characters.Adjustment, "creature number amount label"),
    _consequence("adjustment_endings", adjustments.AdjustmentEnded, "adjustment"),
    Table(
        "items",
        characters.Item,
        "creature__campaign",
        "creature table key name note quantity equipped enchantment bonuses use thing",
        {"table": _among(GOODS_TABLES), "bonuses": _NUMBERS, "use": _among(["", *USES])},
    ),
    Table(
        "magic_things",
        characters.MagicThing,
        "campaign",
        "uid thing=stored in_library removed identified charges_spent",
        {"thing": checked(Thing.model_validate)},
    ),
    _consequence("identifications", things.Identification, "thing"),
    _consequence("charges_spent", things.ChargeSpent, "thing"),
    _consequence("item_changes", gear.ItemChange, "item quantity paid equipped"),
    _consequence("starting_gold", gear.StartingGold, "creature"),
    replace(
        _consequence(
            "conditions",
            characters.ActiveEffect,
            "creature lasting=stored ends_at",
            lasting=checked(EFFECT_STATE.validate_python),
        ),
        left_out={"ended": "Follows from the endings."},
    ),
    _consequence("condition_endings", characters.Ending, "condition=ongoing"),
    _consequence(
        "vital_events",
        characters.VitalEvent,
        "creature kind amount face key cause position",
        kind=_among(Kind),
    ),
    _consequence("loan_endings", characters.LoanEnding, "character borrower"),
    Table("joints", characters.Joint, "entry__campaign", "entry first"),
    Table(
        "stakes", characters.RollParticipant, "creature__campaign", "roll creature is_roller asks_for_fate"
    ),
    Table(
        "death_saves",
        characters.DeathSave,
        "roll__entry__campaign",
        "wound roll kind told_in",
        {"kind": _among((Kind.DEATH_SAVE, Kind.DYING_SAVE))},
    ),
)

_MONSTERS = (
    Table("conversions", monsters.Conversion, "campaign", "source created_at"),
    Table(
        "monsters",
        monsters.Monster,
        "campaign",
        "name_en name_sv block=stored_block kind points original remarks=stored_remarks conversion keep "
        "version removed",
        {
            "block": _BLOCK,
            "original": _as_long_as_a_row(Codec()),
            "remarks": _as_long_as_a_row(checked(load_remarks)),
        },
    ),
    Table(
        "revelations",
        monsters.Revelation,
        "campaign",
        "name_en name_sv ref description_en description_sv",
        {"ref": columns.MONSTER_REF},
    ),
    Table(
        "individuals",
        monsters.Individual,
        "campaign",
        "creature=creature_ptr ref block=stored_block number is_npc notes emblem removed",
        {
            "emblem": _among(["", *ALL_EMBLEMS]),
            "ref": columns.MONSTER_REF,
            "block": _BLOCK,
        },
    ),
    Table("encounters", monsters.PreparedEncounter, "campaign", "name notes removed"),
    Table(
        "encounter_individuals",
        monsters.PreparedEncounter.individuals.through,
        "preparedencounter__campaign",
        "encounter=preparedencounter individual",
    ),
)

_SESSIONS = (
    Table(
        "game_sessions",
        sessions.GameSession,
        "campaign",
        "title number scheduled_at hours place cancelled uid plan_version planned_at started_at ended_at "
        "first_entry last_entry recap",
    ),
    Table("answers", sessions.Answer, "member__campaign", "session seat=member reply given_for"),
    Table(
        "wrap_ups",
        sessions.WrapUp,
        "session__campaign",
        "session entry void improvement fate copper finds recap",
    ),
    Table(
        "wrap_up_parts",
        sessions.WrapUp.parts.through,
        "wrapup__session__campaign",
        "wrap_up=wrapup entry=logentry",
    ),
    _consequence("rewards", sessions.Reward, "settled_in title points"),
    Table("shares", sessions.Share, "character__campaign", "wrap_up character present improvement fate"),
    Table(
        "plays",
        sessions.Play,
        "entry__campaign",
        "entry script audience title_en title_sv news at_round at_place remarks unseen",
        {
            "script": _as_long_as_a_row(checked(scripts.restored)),
            "news": replace(shaped(list[tuple[str, str]]), longest=4 * MAX_EVENT_TEXT),
            "remarks": _as_long_as_a_row(shaped(list[tuple[str, str, bool]])),
            "unseen": shaped(list[str]),
        },
    ),
    _consequence("follow_ups", sessions.FollowUp, "follower"),
    Table(
        "messages",
        sessions.Message,
        "entry__campaign",
        "entry text to",
        left_out={"removed_by": "A removed message is not exported."},
    ),
    Table("fights", sessions.Fight, "campaign", "round has_begun acting"),
    Table(
        "slots",
        sessions.Slot,
        "fight__campaign",
        "fight uid roll next_roll dexterity lot had_round hidden turns_owed",
    ),
    Table(
        "combatants",
        sessions.Combatant,
        "creature__campaign",
        "slot creature fled",
        left_out=dict.fromkeys(("deeds", "acted_in"), "Only warns of a second action in this turn."),
    ),
    _consequence("turns", sessions.TurnTaken, "fight before", before=shaped(_TurnState)),
)

_JOURNAL = (
    Table(
        "pages",
        journal.Page,
        "campaign",
        "title kind text gm_text author audience readers_may_edit deleted_at",
        {},
        {"pinned": "The GM pins a page for the evening at hand.", "cues": "Follow from its texts."},
    ),
    Table("quests", journal.Quest, "page__campaign", "page state reward ended_in"),
    Table("page_readers", journal.Page.readers.through, "member__campaign", "page seat=member"),
    Table(
        "page_versions",
        journal.Version,
        "page__campaign",
        "page title kind text gm_text author saved_at only_gm_text_changed shown_to_all",
    ),
    Table(
        "page_version_readers", journal.Version.shown_to.through, "member__campaign", "version seat=member"
    ),
    Table(
        "page_links",
        journal.Link,
        "page__campaign",
        "page in_gm_text name target",
        {"target": columns.LINK_TARGET},
    ),
    Table(
        "pictures",
        journal.Picture,
        "page__campaign",
        "page image width height caption gm_only",
        {"image": columns.PICTURE},
    ),
    _consequence("picture_removals", journal.PictureRemoval, "picture"),
    replace(
        _consequence("showings", journal.Showing, "page audience last_public_version"),
        left_out={"on_stage": "What the table shows right now."},
    ),
    Table("showing_readers", journal.Showing.readers.through, "member__campaign", "showing seat=member"),
)

TABLES = (*_CAMPAIGN, *_CREATURES, *_MONSTERS, *_SESSIONS, *_JOURNAL, *MAP_TABLES, *ADVENTURE_TABLES)
