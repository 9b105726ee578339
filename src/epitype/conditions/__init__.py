"""When a rule applies. Each condition is a field of a card, and a module here of the same name."""

from __future__ import annotations

from epitype.base import startup
from epitype.base.startup import TYPE_CHECKING

if TYPE_CHECKING:
    from epitype.conditions.condition import Condition

NAMES = (
    "paths",
    "except_paths",
    "when_command",
    "when_branch",
)


def get(name: str) -> Condition:
    """Only a condition that is asked for is imported."""
    condition: Condition = startup.load(f"conditions.{name}").CONDITION
    return condition
