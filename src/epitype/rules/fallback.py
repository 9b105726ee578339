"""A rule that was shared stays the person's own wherever git has not brought the team's card.

That is so until the card is committed, and later on a branch that is older than that commit.
"""

from __future__ import annotations

import os

from epitype.base import by_project, git, head, jsonio, outages
from epitype.base.errors import EpitypeError
from epitype.base.startup import Sequence
from epitype.rules.model import Rule
from epitype.vault.locations import VAULT_FOLDER
from epitype.vault.vaults import TEAM, TEAMS, Scope

_SUBJECT = "shares"
_GIT_SECONDS = 2.0


def restore(scope: Scope, loaded: Sequence[Rule]) -> None:
    """Make active again each rule that `share` retired, unless the team's card speaks for it."""
    shared = [rule for rule in loaded if rule.shared_as]
    if shared and _is_obeyed(scope):
        shared = [r for r in shared if not os.path.isfile(f"{scope.team_path}/{r.shared_as}")]
    deleted = _deleted(scope, sorted(rule.shared_as for rule in shared)) if shared else ()
    for rule in shared:
        if rule.shared_as not in deleted:
            rule.status = "active"


def _is_obeyed(scope: Scope) -> bool:
    team = scope.team
    return bool(team and (team.role != TEAM or by_project.of(scope.home, TEAMS, scope.project)))


def _deleted(scope: Scope, rels: list[str]) -> list[str]:
    """The cards that were committed and then deleted. Git is asked once each time HEAD moves."""
    project, noted = scope.project, by_project.of(scope.home, _SUBJECT, scope.project)
    deleted, asked = jsonio.list_at(noted, "deleted"), jsonio.object_at(noted, "asked")
    paths = {f"{VAULT_FOLDER}/{rel}": rel for rel in rels if rel not in deleted}
    paths = {p: rel for p, rel in paths.items() if not os.path.isfile(f"{project.checkout}/{p}")}
    if not (paths and project.in_git):
        return deleted
    if asked.get(project.worktree) != (question := [head.stamp(project.checkout), *paths]):
        log = ("log", "--full-history", "--no-renames", "--format=", "--name-only", "-z", "HEAD")
        try:
            found = git.output(project.checkout, *log, "--", *paths, seconds=_GIT_SECONDS)
        except EpitypeError:
            found = b""  # as before the first commit. If in doubt, the rule governs
        deleted += [rel for path, rel in paths.items() if os.fsencode(path) in found]
        asked = {name: asked[name] for name in ("", *project.worktrees()) if name in asked}
        with outages.tolerated(scope.home, "noting which shared cards git has"):
            answer = {"deleted": deleted, "asked": asked | {project.worktree: question}}
            by_project.update(scope.home, _SUBJECT, project, answer)
    return deleted
