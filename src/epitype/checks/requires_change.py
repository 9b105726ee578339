"""`requires_change`: files that must change along with others, such as tests or a changelog.

`{name}` and `{dir}` in a glob ask for a companion to each changed file. Other braces list choices.
"""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, Globs
from epitype.runners import project

if TYPE_CHECKING:
    from epitype.turns.actions import Due
    from epitype.turns.world import World

_NAME, _DIR = "{name}", "{dir}"
_AS_ANY_CHARACTER = str.maketrans("{}*\\", "????")  # which a glob would not take literally


class RequiresChange(Globs, Check[Entries]):
    name = "requires_change"
    options = (
        Option("--require-change", "GLOB", name, "a glob of files, one of which must change too"),
    )
    example = "write {path} then write {}"

    def problem(self, entry: str) -> str | None:
        inside = (piece.partition("}")[0] for piece in entry.replace("{{", "").split("{")[1:])
        if any(word.isidentifier() and f"{{{word}}}" not in (_NAME, _DIR) for word in inside):
            return f"only {_NAME} and {_DIR} are filled in"
        return super().problem(entry)

    def loosens(self, old: Entries, new: Entries) -> bool:
        """Any one of its globs will do, so a further one asks for less."""
        return bool(old) and not (new and set(new) <= set(old))

    def describe(self, named: str) -> str:
        return f"without changing {named} too"

    def is_due_after(self, value: Entries, rel: str) -> bool:
        return not _companions(value) or project.is_code(rel)

    def judge_due(self, value: Entries, due: Due, world: World) -> Iterator[Evidence]:
        # Removing a test may be the matching change, but a file that stays needs its companion.
        must_stay = bool(_companions(value))
        for cause, either in _asked_for(value, due, world):
            made = (rel for rel in due.changed if globs.matches_any(either, rel))
            is_made = any(not (must_stay and world.is_gone(due.checkout, rel)) for rel in made)
            if not (is_made or world.generated(either, due.checkout)):
                wanted = " or ".join(either)
                remedy = f"make the matching change in {wanted}, or say why none is needed"
                verb = "" if cause.startswith("changed ") else "changed "
                yield Evidence(f"{cause}, but {verb}nothing in {wanted}", wanted, remedy=remedy)


def _companions(value: Entries) -> list[str]:
    """Globs of the companions of any file."""
    return [_filled(each, "*", "**") for each in value if _NAME in each or _DIR in each]


def _asked_for(value: Entries, due: Due, world: World) -> Iterator[tuple[str, Entries]]:
    """Each cause with its globs. A companion needs none itself, and nor does a removed file."""
    if not _companions(value):
        yield due.cause, value
        return
    named = _companions([each for each in value if _NAME in each])
    for rel in due.concerned:
        if not (globs.matches_any(named, rel) or world.is_gone(due.checkout, rel)):
            folder, _, file = rel.translate(_AS_ANY_CHARACTER).rpartition("/")
            name = file.rpartition(".")[0] or file
            yield f"changed {rel}", [_filled(each, name, folder) for each in value]


def _filled(glob: str, name: str, folder: str) -> str:
    return glob.replace(_DIR, folder).replace(_NAME, name).replace("//", "/")


CHECK = RequiresChange()
