"""The one table of programs: what each does, and how it reads its options."""

from __future__ import annotations

# The traits of a program. One that has none may do anything.
LAUNCHER = "launcher"  # runs the rest of its words as a command
SHELL = "shell"
INTERPRETER = "interpreter"
ELSEWHERE = "elsewhere"  # what it launches sees another machine's or a container's files
HIDES_STATUS = "hides-status"  # its exit status says nothing certain of what it launches
SUBCOMMANDS = "subcommands"  # options may stand before its subcommand
WHOLE_FLAGS = "whole-flags"  # `-name` is one flag, not four
READ_ONLY = "read-only"  # changes no file of the work tree
VIEWER = "viewer"  # shows the files that it is given
TEXT = "text"  # what it prints is the command's own text or a file's, so it generates nothing
NEVER_FAILS = "never-fails"
FILTER = "filter"  # does not fail on what is piped into it
SEARCH = "search"  # its first operand is what it looks for
LISTS = "lists"  # prints the names of files
EDITS_EACH = "edits-each"
EDITS_LAST = "edits-last"
IN_PLACE = "in-place"  # edits its files when given `-i`
REMOVES = "removes"
MOVES = "moves"
STORES_INPUT = "stores-input"  # writes what is piped into it to its operands
PACKAGES = "packages"  # installs or starts what its arguments name
RUNS_PACKAGES = "runs-packages"  # `run` is followed by a package, not a task
RUNS_SCRIPTS = "runs-scripts"  # `npm run test` is `npm test`
STARTS_TOOLS = "starts-tools"  # `pnpm tsc` and `php vendor/bin/pint` run that tool
MESSAGE = "message"  # the values of its options are prose
CMDLET = "cmdlet"

# What follows a flag in the table: it takes a value, the folder to work in, or only a joined value.
VALUE, FOLDER, JOINED = "=", "/", "?"


class Program:
    """`options` reads as in `-m|--message= -n|--no-verify`, with a flag's usual spelling first.

    `skips` counts the operands between a launcher and its command. A package manager has
    `manifests`, the `lock` file that it makes, and its words to `remove` a package.
    """

    def __init__(
        self,
        *traits: str,
        options: str = "",
        skips: int = 0,
        language: str = "",
        manifests: str = "",
        lock: str = "",
        remove: str = "",
    ) -> None:
        self.traits = frozenset(traits)
        self.skips, self.language = skips, language
        self.manifests, self.lock, self.remove = manifests.split(), lock, remove
        self._options = options
        self._flags: dict[str, tuple[str, str]] = {}

    def flag(self, spelling: str) -> tuple[str, str]:
        """The usual spelling, and what kind of value it takes, if any."""
        if not self._flags:  # a hook needs this of a few programs only
            for option in self._options.split():
                spellings = option.rstrip(VALUE + FOLDER + JOINED)
                names = spellings.split("|")
                self._flags |= dict.fromkeys(names, (names[0], option[len(spellings) :]))
        spelling = spelling.lower() if CMDLET in self.traits else spelling
        return self._flags.get(spelling, (spelling, ""))

    def spellings(self, flag: str) -> list[str]:
        """All of one flag, given its usual one."""
        self.flag(flag)
        return [name for name, (usual, _) in self._flags.items() if usual == flag] or [flag]


def _manager(manifests: str, lock: str, remove: str, *traits: str, options: str = "") -> Program:
    traits = (PACKAGES, SUBCOMMANDS, *traits)
    return Program(*traits, options=options, manifests=manifests, lock=lock, remove=remove)


def _cmdlet(*traits: str) -> Program:
    options = """-path|-literalpath|-filepath= -destination|-newname= -value|-inputobject= -name=
        -encoding= -itemtype|-type= -filter= -include= -exclude= -erroraction|-ea= -pattern=
        -totalcount|-head|-first= -tail|-last= -width= -recurse|-r -force|-fo"""
    return Program(CMDLET, WHOLE_FLAGS, *traits, options=options)


_NODE, _PYTHON = "package.json", "pyproject.toml requirements*.txt"
_SCRIPTS = (RUNS_SCRIPTS, STARTS_TOOLS)
_UV = """--directory/ --project= -p|--python= --with= --with-requirements= --with-editable= --from=
    --extra= --group= --only-group= --package= --env-file= --index= --cache-dir= --spec="""
_CONTAINER = """-e|--env= --env-file= -u|--user= -w|--workdir= -v|--volume= -p|--publish= --name=
    --network= --entrypoint= --platform= --mount= --index= -l|--label= -d|--detach
    --cpus= -m|--memory= --gpus= --add-host= --shm-size="""
_COMPOSE = "-f|--file= -p|--project-name= --profile= --env-file= --project-directory="
_KUBECTL = "-n|--namespace= --context= --kubeconfig= -c|--container= -f|--filename= -o|--output="
_MESSAGE = "-m|--message= -F|--file= -S|--gpg-sign?"
_COPY = "-t|--target-directory= -S|--suffix= -f|--force -r|-R|--recursive"
_SEARCH = """-e|--regexp= -f|--file= -m|--max-count= -A= -B= -C= --include= --exclude=
    --exclude-dir= --glob= --type="""

# A key lists programs, or a program and then, after a colon, subcommands of it.
_ROWS = {
    # Launchers
    "if then elif else while until do ! {": Program(LAUNCHER, HIDES_STATUS),
    "nohup exec command builtin cross-env chronic unbuffer winpty caffeinate": Program(LAUNCHER),
    "fvm spring wsl": Program(LAUNCHER),
    "c8 nyc": Program(LAUNCHER, options="-r|--reporter="),
    "sudo doas": Program(LAUNCHER, options="-u|--user= -g|--group= -h= -p= -C= -D|--chdir/"),
    "env": Program(LAUNCHER, options="-u|--unset= -C|--chdir/"),
    "time": Program(LAUNCHER, options="-f|--format= -o|--output="),
    "nice ionice stdbuf": Program(LAUNCHER, options="-n= -c= -i= -o= -e="),
    "timeout gtimeout": Program(LAUNCHER, options="-s|--signal= -k|--kill-after=", skips=1),
    "flock": Program(LAUNCHER, options="-w|--timeout=", skips=1),
    "watch setsid": Program(LAUNCHER, HIDES_STATUS, options="-n|--interval="),
    "xargs": Program(LAUNCHER, options="-I= -J= -n|--max-args= -P|--max-procs= -L= -d= -a= -s="),
    "xvfb-run": Program(LAUNCHER, options="-s|--server-args= -n="),
    "dotenv": Program(LAUNCHER, options="-e= -v= -f="),
    "rtk": Program(LAUNCHER, SUBCOMMANDS),
    "rtk: proxy test err summary": Program(LAUNCHER),
    "rtk: read": Program(READ_ONLY, VIEWER, TEXT),
    "corepack": Program(LAUNCHER, PACKAGES, SUBCOMMANDS),
    "corepack: enable disable prepare install use up pack": Program(),
    "npx pnpx bunx": Program(LAUNCHER, PACKAGES, options="-p|--package= -w=", manifests=_NODE),
    "uvx": Program(LAUNCHER, PACKAGES, options=_UV),
    "uv: pip": Program(SUBCOMMANDS, options="-r|--requirements|--requirement= -e|--editable= -c="),
    "uv pipx poetry pipenv pdm hatch rye pixi devbox: run": Program(LAUNCHER, options=_UV),
    "uv: tool": Program(SUBCOMMANDS),
    "uv.tool: run": Program(LAUNCHER, options=_UV),
    "npm pnpm yarn bun: exec dlx x": Program(LAUNCHER, options="-p|--package= -w|--workspace="),
    "bundle composer asdf rbenv pyenv ddev: exec": Program(LAUNCHER),
    "conda mamba micromamba: run": Program(LAUNCHER, options="-n|--name= -p|--prefix= --cwd/"),
    "coverage": Program(SUBCOMMANDS),
    "coverage: run": Program(LAUNCHER, options="--source= --rcfile= --omit= --include="),
    "mise: exec x": Program(LAUNCHER, options="-C|--cd/ -E|--env="),
    "direnv doppler op infisical pixi devbox": Program(SUBCOMMANDS),
    "doppler op infisical: run": Program(
        LAUNCHER, options="-p|--project= -c|--config= --env= --env-file="
    ),
    "direnv: exec": Program(LAUNCHER, skips=1),
    "docker podman nerdctl docker.compose podman.compose docker-compose: exec run": Program(
        LAUNCHER, ELSEWHERE, options=_CONTAINER, skips=1
    ),
    "kubectl: exec": Program(LAUNCHER, ELSEWHERE, options=_KUBECTL, skips=1),
    "ssh": Program(READ_ONLY, ELSEWHERE, options="-i= -p= -o= -l= -F= -J= -L= -R="),
    # Shells and interpreters
    "sh bash zsh dash ksh fish": Program(SHELL, LAUNCHER, options="-o= -O="),
    "pwsh powershell": Program(
        SHELL, CMDLET, WHOLE_FLAGS, options="-c|-command -executionpolicy|-ep= -file="
    ),
    "python py pypy": Program(INTERPRETER, PACKAGES, options="-c= -m= -W= -X=", language="py"),
    "node tsx ts-node": Program(
        INTERPRETER,
        PACKAGES,
        STARTS_TOOLS,
        options="-e|--eval|-p|--print|-pe= -r|--require= --import= --input-type=",
        language="js",
    ),
    "ruby": Program(INTERPRETER, IN_PLACE, options="-e= -i? -I= -r=", language="rb"),
    "perl": Program(INTERPRETER, IN_PLACE, options="-e|-E= -i? -I= -M?", language="pl"),
    "php": Program(INTERPRETER, STARTS_TOOLS, options="-e|-r= -d=", language="php"),
    "psql": Program(READ_ONLY, options="-c|--command= -d= -h= -U= -p= -f=", language="sql"),
    "xcrun": Program(STARTS_TOOLS, WHOLE_FLAGS),
    "sail ddev lando": Program(STARTS_TOOLS),
    # Package managers and task runners
    "npm": _manager(
        _NODE,
        "package-lock.json",
        "uninstall",
        *_SCRIPTS,
        options="--prefix|-C/ -w|--workspace= --registry= --loglevel= --tag= -g|--global",
    ),
    "pnpm": _manager(
        _NODE,
        "pnpm-lock.yaml",
        "remove",
        *_SCRIPTS,
        options="-C|--dir/ -F|--filter= --reporter= -g|--global",
    ),
    "yarn": _manager(_NODE, "yarn.lock", "remove", *_SCRIPTS, options="--cwd/"),
    "bun": _manager(_NODE, "bun.lock", "remove", *_SCRIPTS, options="--cwd/ -F|--filter= -e="),
    "deno": _manager("deno.json package.json", "", "remove"),
    "uv": _manager(_PYTHON, "uv.lock", "remove", RUNS_PACKAGES, options=_UV),
    "poetry": _manager(_PYTHON, "poetry.lock", "remove", RUNS_PACKAGES, options="-C|--directory/"),
    "pdm": _manager(_PYTHON, "pdm.lock", "remove", RUNS_PACKAGES, options="-p|--project="),
    "pipenv": _manager("Pipfile", "Pipfile.lock", "uninstall", RUNS_PACKAGES),
    "cargo": _manager(
        "Cargo.toml", "", "remove", options="-C/ -p|--package= --manifest-path= -F|--features= -Z="
    ),
    "go": _manager("go.mod", "", "mod edit -droprequire", WHOLE_FLAGS, options="-C/ -run= -tags="),
    "bundle": _manager("Gemfile", "", "remove", RUNS_PACKAGES),
    "composer": _manager("composer.json", "", "remove", options="-d|--working-dir/"),
    "dotnet": _manager(
        "*.csproj *.fsproj Directory.Packages.props", "", "remove package", WHOLE_FLAGS
    ),
    "dart flutter": _manager("pubspec.yaml", "", "pub remove"),
    "pip": Program(PACKAGES, SUBCOMMANDS, options="-r|--requirement= -c= -e|--editable= -i="),
    "pipx hatch rye": Program(PACKAGES, SUBCOMMANDS, RUNS_PACKAGES),
    "docker podman nerdctl": Program(
        PACKAGES, SUBCOMMANDS, RUNS_PACKAGES, options="--context= -H|--host= -f|--force"
    ),
    "docker podman: compose": Program(SUBCOMMANDS, options=_COMPOSE),
    "docker.compose docker-compose: down": Program(options="-v|--volumes"),
    "docker-compose": Program(PACKAGES, SUBCOMMANDS, options=_COMPOSE),
    "kubectl helm": Program(PACKAGES, SUBCOMMANDS, options=_KUBECTL),
    "make gmake ninja": Program(
        PACKAGES, SUBCOMMANDS, options="-C|--directory/ -f|--file= -j|--jobs?"
    ),
    "just": Program(PACKAGES, SUBCOMMANDS, options="-f|--justfile= -d|--working-directory/"),
    "turbo": Program(PACKAGES, SUBCOMMANDS, options="-F|--filter= --cwd/"),
    "mise": Program(PACKAGES, SUBCOMMANDS, options="-C|--cd/ -E|--env="),
    """volta conda mamba micromamba rustup gem apt apt-get apk yum dnf pacman zypper brew port snap
    asdf systemctl""": Program(PACKAGES, SUBCOMMANDS),
    "nuget mvn gradle mix choco winget scoop nix nix-env nix-shell service nx ng expo": Program(
        PACKAGES, WHOLE_FLAGS
    ),
    "terraform tofu": Program(SUBCOMMANDS, WHOLE_FLAGS, options="-chdir/"),
    # Git
    "git": Program(SUBCOMMANDS, options="-C/ -c= --git-dir= --work-tree= --namespace="),
    """git: status log diff show blame rev-parse rev-list describe shortlog reflog remote config
    fetch ls-remote ls-tree cat-file show-ref for-each-ref merge-base merge-tree check-ignore
    symbolic-ref update-ref diff-tree range-diff name-rev cherry count-objects fsck gc notes init
    version help verify-commit hash-object""": Program(READ_ONLY),
    "git: add": Program(READ_ONLY, options="-A|--all -f|--force -u|--update"),
    "git: branch": Program(READ_ONLY, options="-d|--delete -f|--force"),
    "git: ls-files": Program(READ_ONLY, LISTS),
    "git: grep": Program(READ_ONLY, LISTS, SEARCH, options=_SEARCH),
    "git: commit": Program(
        READ_ONLY,
        MESSAGE,
        options=f"""{_MESSAGE} -n|--no-verify -a|--all -s|--signoff -C|--reuse-message= -c= -t=
            --author= --date= --fixup= --squash= --trailer= --cleanup= -u?""",
    ),
    "git: tag": Program(READ_ONLY, MESSAGE, options=f"{_MESSAGE} -d|--delete -f|--force"),
    "git: merge stash": Program(MESSAGE, options=f"{_MESSAGE} -s|--strategy= -X="),
    "git.stash git.worktree: list show": Program(READ_ONLY),
    "git: push": Program(
        READ_ONLY,
        options="-f|--force -u|--set-upstream -d|--delete -n|--dry-run -o|--push-option= --repo=",
    ),
    "git: clean": Program(options="-f|--force -n|--dry-run -e|--exclude="),
    "git: checkout switch": Program(options="-f|--force -b= -B= -c|--create="),
    "git: rebase": Program(options="-i|--interactive -x|--exec= --onto="),
    "git: worktree": Program(),
    "git: rm": Program(EDITS_EACH, REMOVES, options="-f|--force"),
    "git: mv": Program(EDITS_LAST, MOVES, options="-f|--force"),
    "git: apply": Program(options="-p= --directory="),
    "gh": Program(READ_ONLY, SUBCOMMANDS, options="-R|--repo="),
    "gh: pr issue release": Program(
        READ_ONLY,
        SUBCOMMANDS,
        MESSAGE,
        options="""-t|--title|--subject= -b|--body= -F|--body-file= -B|--base= -H|--head= --notes=
            -R|--repo= -l|--label= --json= -q|--jq=""",
    ),
    "gh.pr: create": Program(READ_ONLY, options="-d|--draft"),
    "gh.pr gh.release: checkout download": Program(),
    "gh: repo run": Program(),
    "gh.run gh.repo: list view watch": Program(READ_ONLY),
    # Programs that change files by hand
    "rm unlink rmdir trash": Program(EDITS_EACH, REMOVES, options="-r|-R|--recursive -f|--force"),
    "touch truncate": Program(EDITS_EACH, options="-s|--size= -t= -d|--date= -r|--reference="),
    "tee sponge": Program(EDITS_EACH, STORES_INPUT, TEXT, FILTER),
    "mv": Program(EDITS_LAST, MOVES, options=_COPY),
    "cp ln": Program(EDITS_LAST, options=_COPY),
    "install": Program(EDITS_LAST, options=f"{_COPY} -m|--mode= -o= -g="),
    "patch": Program(options="-p= -i|--input= -d|--directory/"),
    "sed gsed": Program(
        IN_PLACE, READ_ONLY, VIEWER, TEXT, FILTER, options="-i|--in-place? -e|--expression= -f="
    ),
    "awk gawk": Program(IN_PLACE, READ_ONLY, VIEWER, TEXT, options="-i= -F= -v= -f="),
    "yq": Program(IN_PLACE, READ_ONLY, TEXT, options="-i|--inplace -o="),
    "set-content add-content out-file tee-object ac": _cmdlet(EDITS_EACH, STORES_INPUT, TEXT),
    "new-item clear-content ni": _cmdlet(EDITS_EACH),
    "remove-item ri del erase rd": _cmdlet(EDITS_EACH, REMOVES),
    "move-item rename-item mi move ren": _cmdlet(EDITS_LAST, MOVES),
    "copy-item cpi copy": _cmdlet(EDITS_LAST),
    # Programs that change no file
    "cat bat less more nl": Program(READ_ONLY, VIEWER, TEXT, FILTER),
    "tail": Program(READ_ONLY, VIEWER, TEXT, FILTER, options="-n|--lines= -c|--bytes="),
    # No FILTER: by closing the pipe early it makes the command before it fail.
    "head": Program(READ_ONLY, VIEWER, TEXT, options="-n|--lines= -c|--bytes="),
    "sort uniq tr cut paste rev tac column": Program(READ_ONLY, TEXT, FILTER),
    "jq base64 envsubst": Program(READ_ONLY, TEXT),
    "echo printf true :": Program(READ_ONLY, TEXT, NEVER_FAILS, WHOLE_FLAGS),
    "grep egrep fgrep": Program(READ_ONLY, TEXT, SEARCH, LISTS, options=_SEARCH),
    "rg ag ack": Program(READ_ONLY, TEXT, SEARCH, LISTS, options=f"{_SEARCH} -g= -t= -T="),
    "fd fdfind": Program(READ_ONLY, SEARCH, LISTS, options="-e|--extension= -t|--type= -E= -d="),
    "ls": Program(READ_ONLY, LISTS),
    "find": Program(READ_ONLY, LISTS, WHOLE_FLAGS),
    "wc": Program(READ_ONLY, FILTER),
    "cd pushd popd export unset set shopt local declare readonly pwd date sleep trap": Program(
        READ_ONLY, NEVER_FAILS
    ),
    """test [ [[ false exit return break continue wait read for select case eval jobs disown
    which whereis type man basename dirname realpath readlink seq expr""": Program(READ_ONLY),
    """diff cmp comm stat file tree du df md5 md5sum shasum sha256sum xxd od hexdump strings mkdir
    mktemp chmod open""": Program(READ_ONLY),
    """whoami id uname hostname printenv ps pgrep pkill kill killall lsof ss netstat ping dig nproc
    free uptime""": Program(READ_ONLY),
    "curl": Program(READ_ONLY, options="-o|--output= -O|--remote-name -X|--request= -H= -d="),
    "get-content gc": _cmdlet(READ_ONLY, VIEWER, TEXT),
    "get-childitem gci dir get-item": _cmdlet(READ_ONLY, LISTS),
    "write-output write-host set-location sl push-location pop-location": _cmdlet(
        READ_ONLY, TEXT, NEVER_FAILS
    ),
    """select-object select-string sls where-object where ? foreach-object foreach % sort-object
    out-string out-null convertto-json convertfrom-json""": _cmdlet(READ_ONLY, TEXT),
    "test-path get-location get-command measure-object join-path resolve-path": _cmdlet(READ_ONLY),
}


def _table() -> dict[str, Program]:
    table: dict[str, Program] = {}
    for key, program in _ROWS.items():
        names, _, subcommands = key.partition(": ")
        for name in names.split():
            table |= dict.fromkeys([f"{name}.{s}" for s in subcommands.split()] or [name], program)
    return table


PROGRAMS = _table()  # a subcommand is under `git.commit`
UNKNOWN = Program(WHOLE_FLAGS)


def name_of(word: str) -> str:
    """Without its folder and Windows' suffix."""
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


def key_of(name: str) -> str:
    """`python3.12` is `python`, and a cmdlet may be written in any case."""
    if "." not in name and name in PROGRAMS:
        return name
    unversioned = name.rstrip("0123456789.")
    if "." not in unversioned and unversioned in PROGRAMS:
        return unversioned
    return name.lower() if CMDLET in PROGRAMS.get(name.lower(), UNKNOWN).traits else ""


def has_trait(word: str, trait: str) -> bool:
    return trait in PROGRAMS.get(key_of(name_of(word)), UNKNOWN).traits
