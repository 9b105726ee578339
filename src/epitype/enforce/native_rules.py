"""Keeping the hosts' own rules and git's hooks in step with the cards."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial

from epitype.base import files, launch, work_trees
from epitype.base.errors import EpitypeError
from epitype.base.projects import Project, id_at
from epitype.enforce import excludes, git_hooks, git_rules, git_slots, last_sync
from epitype.enforce.git_hooks import GitHooks
from epitype.enforce.levels import USER_WIDE, Level
from epitype.hosts.setup import registry
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.rules import gaps
from epitype.rules.rulebook import Rulebook
from epitype.vault import moved
from epitype.vault.vaults import Scope

TAKEN, TRACKED = "git-hook-taken", "native-rules-tracked"

_LOCK = "installed.lock"
_FAILURES = (OSError, EpitypeError, subprocess.SubprocessError)


class Wanted:
    """What the rules ask for: user-wide, and in each worktree and submodule of one project."""

    def __init__(
        self, scope: Scope, ledger: Ledger, load: Callable[[Scope], Rulebook] = Rulebook.load
    ) -> None:
        self.scope = scope = Scope(scope.config, scope.project.start)  # even if it was narrowed
        self._ledger, self._load = ledger, load
        self.book = load(scope)
        others = work_trees.of(scope.project)[1:]
        books = [self.book, *(load(Scope(scope.config, each)) for each in others)]
        self.levels = [Level.user_wide(self.book), *(Level(b, b.scope.project) for b in books)]
        self.hooks = self._hooks_in(scope.project)

    def _hooks_in(self, project: Project) -> list[tuple[GitHooks, set[str]]]:
        """A repository's worktrees share its hooks, though a team's rules follow the branch."""
        found: dict[str, tuple[GitHooks, set[str]]] = {}
        config = self.scope.config
        for tree in work_trees.of(project) if project.in_git else ():
            for checkout in (tree, *work_trees.submodules(tree)):
                hooks = GitHooks(config.home, checkout)
                if not os.path.isfile(hooks.config_path):
                    continue
                wanted = found.setdefault(hooks.common, (hooks, set()))[1]
                book = git_rules.book_of(Scope(config, checkout), self._load)
                ids = {project.id, book.scope.project.id}
                if git_rules.is_on(config) and ids.isdisjoint(self._ledger.removed):
                    wanted |= git_rules.hooks_of(book)
        return list(found.values())

    def plan(self, problems: list[str] | None = None) -> Plan:
        """With `problems`, a file that cannot be written joins them and keeps no other back."""
        first, rest, ledger, project = Plan(), Plan(), self._ledger, self.scope.project
        self._sweep(first)
        private = list(filter(None, self._write_for_hosts(rest, problems)))
        for hooks, _ in self.hooks[:1]:  # so that no file of ours is ever there for `git add`
            excludes.write(first if private else rest, hooks.common, private)
        everywhere = [*self.hooks, *self._hooks_put_away(), *self._hooks_elsewhere()]
        for at, (hooks, wanted) in enumerate(everywhere):
            hooks.write(rest, wanted)
            has_files = bool(private) if at == 0 and self.hooks else excludes.is_in(hooks.common)
            ledger.note_repository(hooks.checkout, hooks.common, bool(wanted), has_files)
        has_hooks = any(each["hooks"] for each in ledger.repositories.values())
        script = git_hooks.script(self.scope.config) if has_hooks else None
        first.write(git_hooks.script_path(self.scope.home), script, mode=0o755)
        ledger.remove_empty_folders(rest, work_trees.of(project))
        if rest.steps:
            ledger.roots |= {project.id: project.root, **_linked(project)}
            rest.add(f"note that the project is at {project.root}", self._keep_id)
        first.extend(rest)
        return ledger.ahead_of(first) if first.steps or ledger.has_changed else first

    def _write_for_hosts(self, plan: Plan, problems: list[str] | None) -> Iterator[str | None]:
        """Yields where each file with entries of ours is in its work tree."""
        for level in self.levels:
            for file in level.files:
                try:
                    has_ours = level.write(plan, self._ledger, file)
                except _FAILURES as error:
                    if problems is None:
                        raise
                    problems.append(_cause(error))
                    has_ours = file.path in self._ledger.written
                if has_ours:
                    yield level.rel_of(file.path)

    def _sweep(self, plan: Plan) -> None:
        """Remove the temp files of a killed run, where nothing else of ours writes."""
        folders = [os.path.dirname(f.path) for level in self.levels[1:] for f in level.files]
        for folder in dict.fromkeys([*folders, *(hooks.folder for hooks, _ in self.hooks)]):
            for path in files.temps_in(folder):
                plan.add(f"remove {path}", partial(files.remove, path))

    def _keep_id(self) -> None:
        self.scope.project.keep_id()

    def _hooks_put_away(self) -> Iterator[tuple[GitHooks, set[str]]]:
        """Git keeps a submodule's own folder, with our hooks, when its work tree is removed."""
        here = [hooks.common for hooks, _ in self.hooks]
        for common, noted in self._ledger.repositories.items():
            if here and common not in here and files.relative_to(common, here[0]):
                yield GitHooks(self.scope.home, noted["checkout"], common), set()

    def _hooks_elsewhere(self) -> Iterator[tuple[GitHooks, set[str]]]:
        """Other repositories have hooks for the user-wide rules too, which may have changed."""
        everywhere = Rulebook(
            self.scope, [c for c in self.book.catalogs if not c.vault.for_project]
        )
        is_on = git_rules.is_on(self.scope.config)
        asked = sorted(git_rules.hooks_of(everywhere)) if is_on else None
        if self._ledger.state.get("user_wide_hooks", []) == asked:
            return
        self._ledger.state["user_wide_hooks"] = asked
        done = {hooks.common for hooks, _ in self.hooks}
        for common, noted in list(self._ledger.repositories.items()):
            if common not in done and noted["hooks"] and os.path.isdir(common):
                for hooks, wanted in self._hooks_in(Project(noted["checkout"])):
                    if hooks.common == common:
                        yield hooks, wanted

    def gaps(self) -> Iterator[gaps.Gap]:
        """What cannot be written here. Each rule is still held by the other layers."""
        opt_in = launch.command(self.scope.config, "native-rules", "--apply")
        for hooks, wanted in self.hooks:
            for path, line in hooks.taken(wanted):
                cause = (
                    "this hook is not Epitype's to write, so git cannot hold agents to the rules"
                )
                yield gaps.Gap(TAKEN, path, cause, f"use git 2.54, or start that hook with: {line}")
        for level in self.levels[1:2]:
            for file in () if level.name in self._ledger.removed else level.files:
                if level.is_off_limits(file, self._ledger):
                    cause = "git tracks it, or a .gitignore asks for it, so it got no rules"
                    fix = f"keep it out of git, or run: {opt_in}"
                    yield gaps.Gap(TRACKED, file.path, cause, fix)

    def watched(self) -> Iterator[str]:
        """The files whose change may put things out of step."""
        yield from (self.scope.home.config_path, git_hooks.script_path(self.scope.home))
        yield from (file.path for level in self.levels[:2] for file in level.files)
        for hooks, _ in self.hooks:
            yield from (hooks.config_path, hooks.folder, excludes.path_in(hooks.common))
            yield from (os.path.join(hooks.common, name) for name in ("worktrees", "modules"))


def keep_in_step(scope: Scope) -> list[str]:
    """Bring every file to what the rules ask for, whatever state it is in. Lines to show."""
    problems: list[str] = []
    try:
        if not registry.enforcing(scope.config, scope.project):
            return []
        if any(left.is_certain for left in moved.stranded(scope)):
            return []  # its rules wait for `adopt`, and until then nothing is lifted
        files.make_private_folder(scope.home.dir)
        with files.Lock(scope.home.path(_LOCK), wait=3.0):
            said = _bring_in_step(Wanted(scope, _ledger(scope)), problems)
    except _FAILURES as error:
        said, problems = [], [*problems, _cause(error)]
    fix = f"Run: {launch.command(scope.config, 'native-rules', '--apply')}"
    return [*said, *(f"The hosts' own rules were not updated: {why}. {fix}" for why in problems)]


def _bring_in_step(wanted: Wanted, problems: list[str]) -> list[str]:
    try:
        (plan := wanted.plan(problems)).apply(lambda _: None)
    except _FAILURES as error:
        plan = Plan()
        problems.append(_cause(error))
    if problems or last_sync.has_had_rules(wanted.book):
        missing = [str(gap) for gap in wanted.gaps()]
        last_sync.note(wanted.book, wanted.watched(), missing, bool(problems))
    else:
        last_sync.forget(wanted.scope)
    return [*_summary(wanted.scope, plan), *plan.notes]


def plan_for(scope: Scope, remove: bool) -> Plan:
    """Opt out, or in again: user-wide, and in this project."""
    ledger, names = _ledger(scope), {USER_WIDE, scope.project.id}
    chosen, others = (
        (ledger.removed, ledger.applied) if remove else (ledger.applied, ledger.removed)
    )
    chosen[:] = sorted({*chosen, *names})
    others[:] = sorted({*others} - names - {scope.project.checkout})
    wanted = Wanted(scope, ledger)
    plan = wanted.plan()
    if not remove:
        plan.notes += [gap for level in wanted.levels[:2] for gap in level.gaps()]
        plan.notes += map(str, wanted.gaps())
    return plan


def ledger_for_uninstall(scope: Scope, plan: Plan) -> Ledger:
    """Plan to take everything out of git's folders. The ledger knows the rest."""
    ledger = _ledger(scope)
    known = {common: noted["checkout"] for common, noted in ledger.repositories.items()}
    for common in known:
        _follow_worktrees(ledger, Project(os.path.dirname(common)))
    for checkout in work_trees.of(scope.project)[:1] if scope.project.in_git else ():
        known |= {work_trees.common_dir(c): c for c in (checkout, *work_trees.submodules(checkout))}
    for common, checkout in known.items():
        if os.path.isfile(os.path.join(common, "config")):
            GitHooks(scope.home, checkout, common).write(plan, set())
            excludes.write(plan, common, [])
    for path in (git_hooks.script_path(scope.home), scope.home.path(_LOCK)):
        plan.write(path, None)
    if os.path.isdir(folder := last_sync.folder(scope.home)):
        plan.add(f"remove {folder}{os.sep}", lambda: shutil.rmtree(folder))
    return ledger


def _ledger(scope: Scope) -> Ledger:
    """The files of a project that was moved or copied have gone with it."""
    ledger = Ledger(scope.home)
    stranded = (left.root for left in moved.stranded(scope) if left.is_certain)
    project = scope.project
    unnoted = (old for old in (*moved.roots(scope)[1:], *stranded) if not id_at(old))
    for old in dict.fromkeys([ledger.roots.get(project.id, ""), *unnoted]):
        if old and id_at(old) != project.id:
            ledger.follow_move(old, project.root)
    _follow_worktrees(ledger, project)
    for original in project.inherited_ids()[:1] if project.id not in ledger.roots else ():
        if old := ledger.roots.get(original, ""):
            ledger.follow_copy(old, project.root)
    return ledger


def _follow_worktrees(ledger: Ledger, project: Project) -> None:
    for key, checkout in _linked(project).items():
        if (old := ledger.roots.get(key, "")) and not os.path.isdir(old):
            ledger.follow_move(old, checkout)


def _linked(project: Project) -> dict[str, str]:
    """Where each linked worktree is, by a name that `git worktree move` does not change."""
    found = map(Project, work_trees.of(project))
    return {f"{project.id}/{each.worktree}": each.checkout for each in found if each.worktree}


def _cause(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")


def _summary(scope: Scope, plan: Plan) -> list[str]:
    """One line for all that was written."""
    shown = [
        files.relative_to(path, scope.project.checkout) or path
        for path in dict.fromkeys(plan.changed)
        if files.relative_to(path, scope.home.dir) is None
        and os.path.basename(path) not in ("exclude", git_slots.NOTE)
    ]
    if not shown:
        return []
    more = f" and {len(shown) - 6} more" if shown[6:] else ""
    undo = launch.command(scope.config, "native-rules", "--remove")
    return [
        f"Updated the native rules and git's hooks in {', '.join(shown[:6])}{more}. A host may "
        f"read its rules only at its next session. To opt out: {undo}"
    ]
