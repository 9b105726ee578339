"""Which vaults apply here, and where each keeps its derived state."""

from __future__ import annotations

import os

from epitype.base import by_project, files
from epitype.base.config import Config, Home
from epitype.base.errors import EpitypeError
from epitype.base.projects import Project, find_checkout
from epitype.base.startup import Callable
from epitype.base.text import checksum
from epitype.vault import edit, locations, scan, secrets, usage
from epitype.vault.card import Card
from epitype.vault.locations import MEMORY_HOST, is_hosts_own, project_slug, projects_root

PROJECT, GOVERNANCE, ADDED, CODEX, TEAM = "project", "governance", "added", "codex", "team"
TEAMS = "teams"  # in `by_project`: where this person has switched the team's rules on
STATE_FOLDER = ".epitype"
_WORKTREE = "worktree-"


class Vault:
    """A folder of cards. `for_project` is false if it applies user-wide."""

    def __init__(self, home: Home, path: str, role: str = ADDED, for_project: bool = False) -> None:
        self.home = home
        self.path = path
        self.role = role
        self.for_project = for_project or role in (PROJECT, TEAM)
        self._state_dir: str | None = None
        self._project: Project | None = None

    @property
    def exists(self) -> bool:
        return os.path.isdir(self.path)

    @property
    def is_kept_by_host(self) -> bool:
        """The host rewrites it by itself, so it is only ever read."""
        return self.role == CODEX

    @property
    def is_shared(self) -> bool:
        """It is committed for others to read, so nothing private may be written there."""
        return self.role in (TEAM, ADDED) and locations.is_team_folder(self.home, self.path)

    @property
    def comes_with_git(self) -> bool:
        """A pull or a checkout can change it, so it may hold other people's rules."""
        return self.role == TEAM or (self.role == ADDED and find_checkout(self.path) is not None)

    @property
    def own_state_dir(self) -> str:
        """A team's is outside it: a clone could bring a cache that its cards do not bear out."""
        return self.spare_state_dir if self.role == TEAM else os.path.join(self.path, STATE_FOLDER)

    @property
    def spare_state_dir(self) -> str:
        """Where derived state goes if the vault cannot be written. Each worktree has its own."""
        if self.role != TEAM:
            return self.state_dir_by_path
        self._project = project = self._project or Project(os.path.dirname(self.path))
        return os.path.join(team_state_dir(self.home, project), _WORKTREE + project.worktree)

    @property
    def spare_log_dir(self) -> str:
        """A team's log is the whole project's."""
        spare = self.spare_state_dir
        return os.path.dirname(spare) if self.role == TEAM else spare

    @property
    def state_dir_by_path(self) -> str:
        """Version 0.1.0 kept a team's here too."""
        real = os.path.realpath(self.path)
        return self.home.path("derived", f"{MEMORY_HOST.slug(real)[-60:]}-{checksum(real):x}")

    @property
    def is_writable(self) -> bool:
        """Whether it can take logs and derived state."""
        if self.role in (CODEX, TEAM):
            return False
        own = self.own_state_dir
        return os.access(own if os.path.exists(own) else self.path, os.W_OK)

    def state_path(self, name: str = "") -> str:
        if self._state_dir is None:
            own = self.is_writable or not self.exists
            self._state_dir = self.own_state_dir if own else self.spare_state_dir
        return os.path.join(self._state_dir, name)

    def prepare_state(self) -> None:
        """Make the state folder. A vault that has vanished is not made again for it."""
        ignore = self.state_path(".gitignore")
        if not os.path.exists(ignore):
            if not self.exists:
                raise FileNotFoundError(f"the memory folder {self.path} is gone")
            files.make_private_folder(
                self.spare_log_dir if self.role == TEAM else self.state_path()
            )
            files.make_private_folder(self.state_path())
            files.write_atomic(ignore, b"*\n", durable=False)
        elif os.stat(self.state_path()).st_mode & 0o077:
            files.make_private(self.state_path())

    def walk(self) -> tuple[scan.Stamps, scan.Stamps]:
        return scan.walk(self.path, with_index=self.role == CODEX)

    def lock(self, name: str = "write", wait: float = 20.0) -> files.Lock:
        self.prepare_state()
        return files.Lock(self.state_path(name + ".lock"), wait)

    def create(self) -> None:
        if self.role == CODEX:
            raise EpitypeError(
                f"{self.path} is a host's own and is read-only. Use another memory folder."
            )
        os.makedirs(self.path, mode=0o777 if self.role == TEAM else 0o700, exist_ok=True)

    def write(self, rel: str, data: bytes, last_check: Callable[[], None] | None = None) -> str:
        """Write a file of the vault atomically and return its path. Hold the lock.

        Every card is written here, so this is where a secret is refused.
        """
        path = os.path.join(self.path, *rel.split("/"))
        if self.role == TEAM and self.relative(path) is None:
            raise EpitypeError(f"A link leads {path} out of the team's folder. Remove the link.")
        if rel.lower().endswith(".md") and not rel.startswith("_views/"):
            secrets.refuse_new(Card(self.path, rel, files.decode(data)[0]))
        self.prepare_state()
        os.makedirs(os.path.dirname(path), exist_ok=True)
        files.write_atomic(
            path,
            data,
            temp_dir=self.own_state_dir if self.is_writable else None,
            new_mode=files.PRIVATE if rel.startswith("_") else files.ORDINARY,
            last_check=last_check,
        )
        return path

    def update(self, rel: str, values: edit.Values) -> None:
        """Set fields on a card, keeping its encoding and all else. Hold the lock."""
        path = os.path.join(self.path, rel)
        data = files.read_bytes(path)
        text, codec = files.decode(data)
        if files.encode(text, codec) != data:
            raise EpitypeError(f"{path} is damaged {codec.upper()} text. Save it as UTF-8 first.")
        self.write(rel, files.encode(edit.set_fields(text, values), codec))

    def purge(self, name: str) -> None:
        """Delete a derived file with its journals, and every temp file. Hold the lock."""
        for folder in (self.own_state_dir, self.spare_state_dir):
            for each in files.names_in(folder):
                if each.startswith(name):
                    files.remove(os.path.join(folder, each))
        self.remove_temps()

    def remove_temps(self, older_than: float = 0) -> None:
        for folder in (self.path, self.own_state_dir, self.spare_state_dir):
            files.remove_temps(folder, older_than)

    def move(self, rel: str, new_rel: str) -> str:
        """Move a file within the vault, never over another. Returns where it is. Hold the lock."""
        target = os.path.join(self.path, *new_rel.split("/"))
        if rel != new_rel:
            if os.path.lexists(target):
                return self.move(rel, f"{new_rel[:-3]}-{os.urandom(2).hex()}.md")
            os.makedirs(os.path.dirname(target), exist_ok=True)
            os.rename(os.path.join(self.path, rel), target)
        return new_rel

    def holds_note(self, path: str) -> bool:
        """A vault may be a repository's top folder, where code is still code."""
        rel = self.relative(path)
        if rel is None or not os.path.exists(os.path.join(self.path, ".git")):
            return rel is not None
        return rel.lower().endswith(".md") or rel.startswith(("_", "exam/"))

    def relative(self, path: str) -> str | None:
        """`path` inside this vault, however either is linked; None if it lies elsewhere."""
        rel = files.relative_to(os.path.realpath(path), os.path.realpath(self.path))
        return rel and files.as_stored(self.path, rel)


class Scope:
    """One project and the vaults that apply to it, the project's own first."""

    def __init__(self, config: Config, folder: str) -> None:
        self.config = config
        self.home = config.home
        self.project = project = Project(folder)
        override = MEMORY_HOST.memory_override(config, project.start, project.checkout)
        self._slug = MEMORY_HOST.slug(project.root)
        usual = os.path.join(projects_root(config), self._slug, "memory")
        own = [override or usual]
        # That setting may have come with a pull, which must not take the person's rules away.
        if override and override != (user_wide := _user_wide_override(config)):
            own += filter(os.path.isdir, [user_wide or usual])
        if not override and (name := MEMORY_HOST.named_project_folder(config)):
            own.insert(0, os.path.join(projects_root(config), name, "memory"))
        # From a subfolder the host misses the checkout's setting, but its decisions still apply.
        if project.start != project.checkout and (
            at_top := MEMORY_HOST.memory_override(config, project.checkout, project.checkout)
        ):
            own.insert(0, at_top)
        self._own = own
        self.project_vault, *also = (Vault(self.home, path, PROJECT) for path in own)
        self.governance = governance_vault(config)
        self.vaults = _distinct([self.project_vault, *also, *self._added(), self.governance])
        self.team = self._team()
        self.moves: dict[str, str] = {}  # what `moved` has worked out, by the old root

    def narrowed_to(self, vaults: list[Vault]) -> Scope:
        """This scope with only `vaults`, as when a command names them."""
        scope = Scope(self.config, self.project.start)
        scope.vaults, scope.team = vaults, self.team
        scope.project_vault = self.project_vault
        return scope

    def with_team(self) -> Scope:
        """This scope as if the team's rules were switched on."""
        return self.narrowed_to(_distinct([*self.vaults, *filter(None, [self.team])]))

    @property
    def team_path(self) -> str:
        """Where the team's vault is, or would be."""
        return os.path.join(self.project.checkout, locations.VAULT_FOLDER)

    def with_logs(self) -> list[Vault]:
        """The vaults whose logs are about this project. The team's may be on another branch."""
        is_listed = any(vault.path == self.team_path for vault in self.vaults)
        return self.vaults if is_listed else [*self.vaults, Vault(self.home, self.team_path, TEAM)]

    def _team(self) -> Vault | None:
        """This checkout's team vault. It joins `vaults` only once the person has said so."""
        path = self.team_path
        if not (os.path.isdir(path) and locations.is_team_folder(self.home, path)):
            return None
        if listed := next((v for v in self.vaults if os.path.realpath(v.path) == path), None):
            return listed if listed.role == ADDED else None
        team = Vault(self.home, path, TEAM)
        if by_project.of(self.home, TEAMS, self.project):
            self.vaults.insert(1, team)
        return team

    def _added(self) -> list[Vault]:
        limits, added = self.config.vault_projects, []
        for path in self.config.vaults:
            if path in limits:
                if self.project.root in limits[path]:
                    added.append(Vault(self.home, path, ADDED, for_project=True))
            elif (slug := project_slug(path)) is not None:
                if slug == self._slug:  # left under an earlier projects root
                    added.append(Vault(self.home, path, PROJECT))
            elif path != self.governance.path and not is_hosts_own(self.config, path):
                added.append(Vault(self.home, path))
        return added

    def searchable(self) -> list[Vault]:
        """The vaults that apply, and the hosts' own memories."""
        memories = (Vault(self.home, path, CODEX) for path in locations.hosts_memories(self.config))
        return [vault for vault in (*self.vaults, *memories) if vault.exists]

    def admits(self, vault: Vault, card_project: str) -> bool:
        """Whether a card that records `card_project` applies here."""
        if not os.path.isabs(card_project) or card_project == self.project.root:
            return True
        if vault.role == GOVERNANCE:
            return False
        if vault.role != PROJECT or (
            vault.path not in self._own and project_slug(vault.path) != self._slug
        ):
            return True  # an added vault, or another project's that a command has named
        if project_slug(vault.path) == MEMORY_HOST.named_project_folder(self.config):
            return False  # every project that is started with that name shares the folder
        # A path that could not have led to this folder means that the project has moved.
        if project_slug(vault.path) and not os.path.islink(vault.path):
            return MEMORY_HOST.slug(card_project) != self._slug
        return vault.path != _user_wide_override(self.config) and not os.path.isdir(card_project)

    def vault_at(self, path: str) -> Vault:
        """The vault at a path that the user gave, with its role here if it has one."""
        real = os.path.realpath(path)
        for vault in self.vaults:
            if os.path.realpath(vault.path) == real:
                return vault
        return vault_at(self.config, os.path.abspath(path))


def _user_wide_override(config: Config) -> str | None:
    return MEMORY_HOST.memory_override(config, os.devnull, os.devnull)


def team_state_dir(home: Home, project: Project) -> str:
    return home.path("derived", project.id)


def removed_worktrees(scope: Scope) -> list[str]:
    """The folders of state that belong to worktrees which are gone."""
    folder = team_state_dir(scope.home, scope.project)
    kept = {_WORKTREE + name for name in ("", *scope.project.worktrees())}
    names = (name for name in files.names_in(folder) if name.startswith(_WORKTREE))
    return [os.path.join(folder, name) for name in names if name not in kept]


def _distinct(vaults: list[Vault]) -> list[Vault]:
    seen: dict[object, Vault] = {}
    for vault in vaults:
        try:
            status = os.stat(vault.path)
            seen.setdefault((status.st_dev, status.st_ino or vault.path), vault)
        except OSError:
            seen.setdefault(vault.path, vault)
    return list(seen.values())


def governance_vault(config: Config) -> Vault:
    return Vault(config.home, locations.governance(config), GOVERNANCE)


def vault_at(config: Config, path: str) -> Vault:
    if path == governance_vault(config).path:
        return Vault(config.home, path, GOVERNANCE)
    if is_hosts_own(config, path):
        return Vault(config.home, path, CODEX)
    if project_slug(path) is not None or path in usage.met(config.home):
        return Vault(config.home, path, PROJECT)
    if path not in config.vaults and locations.is_team_folder(config.home, path):
        return Vault(config.home, path, TEAM)
    return Vault(config.home, path, ADDED, for_project=path in config.vault_projects)


def known(config: Config) -> list[Vault]:
    """Every vault that is configured or that a hook has met, whether or not it still exists."""
    paths = [governance_vault(config).path, *config.vaults, *usage.met(config.home)]
    return _distinct([vault_at(config, path) for path in dict.fromkeys(paths)])


def remember(scope: Scope) -> None:
    """Note that this project uses its vault."""
    path, root = scope.project_vault.path, scope.project.root
    if root not in usage.met(scope.home).get(path, []) and scope.project_vault.exists:
        usage.add(scope.home, path, root)


def sharing_by_chance(scope: Scope) -> list[str]:
    """The other projects whose paths lead to this one's vault, as `app-one` and `app_one` do."""
    path, root = scope.project_vault.path, scope.project.root
    slug = MEMORY_HOST.slug(root)
    if project_slug(path) != slug or not scope.project_vault.exists:
        return []
    above, name = os.path.split(root)
    beside = (os.path.join(above, each) for each in files.names_in(above) if len(each) == len(name))
    others = [each for each in usage.met(scope.home).get(path, []) if os.path.isdir(each)]
    others += (
        each for each in beside if MEMORY_HOST.slug(each) == slug and find_checkout(each) == each
    )
    return [each for each in others if not os.path.samefile(each, root)]
