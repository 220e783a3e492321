"""Every kind of script, and how one is stored. A stored script must stay readable in later versions."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from rules.play.casting import Casting
from rules.play.harm import Assault, Danger
from rules.play.struggles import Struggle
from rules.play.trials import (
    Appraisal,
    Check,
    FirstAid,
    FreeRoll,
    Initiative,
    Learning,
    Opposed,
    Turning,
    Waking,
)
from rules.play.wounding import Jolt

Script = (
    FreeRoll
    | Check
    | Initiative
    | Opposed
    | Appraisal
    | Learning
    | Turning
    | FirstAid
    | Waking
    | Assault
    | Danger
    | Casting
    | Struggle
    | Jolt
)
RULES = 2
CHANGED_SINCE_FIRST_RULES = ("assault", "danger", "casting", "turning", "opposed")
_SCRIPT: TypeAdapter[Script] = TypeAdapter(Annotated[Script, Field(discriminator="kind")])


def stored(script: Script) -> Any:
    return {
        **_SCRIPT.dump_python(script, mode="json", exclude_defaults=True),
        "kind": script.kind,
        "rules": RULES,
    }


def is_outdated(data: Any) -> bool:
    """It was stored under other rules, and running it again might not give what it gave."""
    return data.get("kind") in CHANGED_SINCE_FIRST_RULES and "rules" not in data


def restored(data: Any) -> Script:
    return _SCRIPT.validate_python(data)
