"""A converted spell or feat becomes a house rule."""

from collections.abc import Mapping
from typing import Any

from campaign.actions.house_rules import add_house_rule
from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, Member


def adopt_rule(actor: Member, table: str, fields: Mapping[str, Any], token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as deed:
        return add_house_rule(deed, table, fields)
