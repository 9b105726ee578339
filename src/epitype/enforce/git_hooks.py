"""Putting our entries among git's hooks, and taking them out. Nobody else's is ever changed."""

from __future__ import annotations

import glob
import os
import re
import sys
from collections.abc import Iterator, Set
from contextlib import suppress

from epitype import hosts
from epitype.base import files, git, launch
from epitype.base.config import Config, Home
from epitype.base.errors import EpitypeError
from epitype.enforce import git_slots
from epitype.enforce.git_slots import COMMIT_MSG, HOOKS, PRE_COMMIT, PRE_PUSH, Slots
from epitype.hosts.setup import shims
from epitype.hosts.setup.plan import Plan, read_or_none

_HOOKS_IN_CONFIG_SINCE = (2, 54)
# With every key: one that was left behind would join the section above, which is someone else's.
_OUR_SECTIONS = re.compile(
    r'^\[hook "epitype-[a-z-]+"\]\r?\n(?:[ \t]+[A-Za-z].*\n?)*', re.MULTILINE
)


def script_path(home: Home) -> str:
    return home.path("hooks", git_slots.SCRIPT)


def script(config: Config) -> bytes:
    """What every entry hands on to. It is for `sh` on Windows too, where git brings one."""
    python, root = map(config.path_at, ("python", "import_root"))  # a plugin records neither
    values = {
        "python": _quoted(python or sys.executable),
        "import_root": _quoted(root or launch.IMPORT_ROOT),
        "home": _quoted(config.home.root),
        "markers": _markers(),
        "refused": str(git_slots.REFUSED),
    }
    text = re.sub(r"@(\w+)@", lambda match: values[match[1]], shims.template("git-hook.sh.in"))
    return files.encode(text, "utf-8")


class GitHooks(Slots):
    """In git's config where git is new enough, and otherwise in the slots that are free."""

    def __init__(self, home: Home, checkout: str, common: str = "") -> None:
        super().__init__(checkout, common)
        self._home = home
        self._version: tuple[int, ...] | None = None

    @property
    def uses_config(self) -> bool:
        if self._version is None:
            numbers = re.findall(r"\d+", git.answer(self.checkout, "version"))
            self._version = tuple(map(int, numbers[:2]))
        return self._version >= _HOOKS_IN_CONFIG_SINCE

    def runs(self, hook: str) -> bool:
        """Whether the git on PATH reaches us at this hook now."""
        if not os.path.exists(script_path(self._home)):
            return False
        if self.is_in_config(hook):
            return self.uses_config
        return self.is_called(hook) or (self.folder_in_use == self.folder and self.reaches_us(hook))

    def is_free(self, hook: str) -> bool:
        if self.uses_config:
            return True
        is_taken = os.path.lexists(os.path.join(self.folder, hook)) and not self.is_own_file(hook)
        return self.folder_in_use == self.folder and not is_taken

    def taken(self, wanted: Set[str]) -> Iterator[tuple[str, str]]:
        """Each hook of someone else's that keeps ours out, and the line that would let it in."""
        for hook in filter(wanted.__contains__, HOOKS):
            is_chained = self.folder_in_use == self.folder and self.is_chained(hook)
            if not (self.is_free(hook) or is_chained or self.is_called(hook)):
                yield self.theirs(hook), self._line_for(hook)

    def write(self, plan: Plan, wanted: Set[str]) -> None:
        """Make the `wanted` hooks all that we have here."""
        in_config = wanted if wanted and self.uses_config else set()
        if COMMIT_MSG in in_config:  # there it takes nobody's place, and says that commit-msg runs
            in_config = {*in_config, PRE_COMMIT}
        self._write_config(plan, [hook for hook in HOOKS if hook in in_config])
        if os.path.realpath(self.folder) == self.folder:
            for hook in HOOKS:
                self._write_file(plan, hook, hook in wanted - in_config)
        common = glob.escape(self.common)
        for folder in () if wanted else (self.common, *glob.glob(f"{common}/worktrees/*")):
            plan.write(os.path.join(folder, git_slots.NOTE), None)

    def _write_config(self, plan: Plan, hooks: list[str]) -> None:
        text = files.decode(read_or_none(self.config_path) or b"")[0]
        sections = "".join(
            f"{git_slots.section(hook)}\n\tcommand = {_in_config(self._hand_on(hook))}\n"
            f"\tevent = {hook}\n"
            for hook in hooks
        )
        if "".join(_OUR_SECTIONS.findall(text)) != sections:
            rest = _OUR_SECTIONS.sub("", text)
            rest += "\n" if rest[-1:] not in ("", "\n") else ""
            plan.write(self.config_path, files.encode(rest + sections, "utf-8"), "git's hooks")

    def _write_file(self, plan: Plan, hook: str, is_wanted: bool) -> None:
        """Pre-commit renames ours to `.legacy` and runs it; lefthook to `.old`, and does not."""
        is_wanted = is_wanted and self.folder_in_use == self.folder
        for name in (hook, f"{hook}.legacy", f"{hook}.old"):
            path = os.path.join(self.folder, name)
            is_place = self.is_free(hook) if is_wanted and name == hook else False
            if is_place or (is_wanted and name.endswith(".legacy") and self.is_chained(hook)):
                plan.write(path, self._file_for(hook), "git's hook", mode=0o755)
            elif self.is_own_file(name):
                plan.write(path, None)
                if name == PRE_PUSH and glob.glob(f"{glob.escape(self.common)}/lfs/objects/??"):
                    plan.add(f"give {path} to Git LFS", self._let_lfs_in)

    def _let_lfs_in(self) -> None:
        """It changes no hook that it did not write."""
        with suppress(EpitypeError):
            if self.folder_in_use == self.folder:
                git.output(self.checkout, "lfs", "update")

    def _hand_on(self, hook: str) -> str:
        """Git adds the arguments. For a person, nothing is started and no file is looked at."""
        path = _quoted(script_path(self._home))
        return f'[ -z "{_markers()}" ] || [ ! -x {path} ] || exec {path} {hook}'

    def _file_for(self, hook: str) -> bytes:
        hand_on = f'{self._hand_on(hook)} "$@"'
        for_lfs = shims.template("git-lfs.sh.in") if hook == PRE_PUSH else ""
        text = f"{git_slots.HEADING}{for_lfs.replace('@hand_on@', hand_on)}{hand_on}\n"
        return files.encode(text, "utf-8")

    def _line_for(self, hook: str) -> str:
        """It may be committed, so it must do nothing for a teammate who has no Epitype."""
        own = f"~/.epitype/hooks/{git_slots.SCRIPT}"
        path = own if self._home.is_own else _quoted(script_path(self._home))
        call = f'[ ! -x {path} ] || {path} {hook} "$@"'
        if hook != PRE_PUSH:
            return f"{call} || exit 1"
        # The refs come on stdin, and the rest of the hook must still get them.
        return f'f=$(mktemp); cat >"$f"; exec <"$f" 3<"$f"; rm "$f"; {call} <&3 || exit 1'


def _markers() -> str:
    return "".join(f"${{{name}-}}" for host in hosts.every() for name in host.shell_markers)


def _quoted(path: str) -> str:
    return launch.quote(path.replace(os.sep, "/"), windows=False)


def _in_config(value: str) -> str:
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
