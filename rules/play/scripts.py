"""Every kind of script, and how one is stored. A stored script must stay readable in later versions."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from rules.play.casting import Casting
from rules.play.harm import Assault, Danger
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
)
_SCRIPT: TypeAdapter[Script] = TypeAdapter(Annotated[Script, Field(discriminator="kind")])


def stored(script: Script) -> Any:
    return _SCRIPT.dump_python(script, mode="json")


def restored(data: Any) -> Script:
    return _SCRIPT.validate_python(data)
