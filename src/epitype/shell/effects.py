"""What each command of a script does, and where, as far as the script's own text says."""

from __future__ import annotations

import os

from epitype.base import files, globs
from epitype.shell import command_patterns, commands, edits, inline_scripts, programs
from epitype.shell.parser import GROUP, LOOP, SUBSHELL, Node, Pipeline
from epitype.shell.words import Unresolved, Wildcard

_MOST_BRACES = 6
_MOST_SEARCHED = 200
_ENTERS = ("cd", "pushd", "set-location", "sl", "push-location")


class Run:
    """One simple command: its innermost program, after launchers, and the folder that it is in.

    Where the text does not say which folder that is (`cd "$dir"`), `cwd` is the last one known and
    `is_cwd_known` is false.
    """

    def __init__(self, command: Node, script: _Script, place: _Place) -> None:
        self.command, self.text = command, command.text
        call = self._call = command.call
        self.program, self.arguments, self.operands = call.program, call.arguments, call.operands
        self._script = script
        self._shell_folder = folder = place.folder  # redirects are not moved by `git -C`
        for stage in command.stages:
            for word in stage.folders:
                folder = _entered(folder, word)
        self._folder = folder
        self.cwd, self.is_cwd_known = str(folder), not isinstance(folder, Unresolved)
        self._is_elsewhere = place.is_elsewhere or _is_elsewhere(command)
        self._is_redirect_elsewhere = place.is_elsewhere
        self._feeders = place.feeders
        self._is_text = False  # whether all that it prints is text that the script or a file holds
        self._edited: list[tuple[str, str]] | None = None

    def matches(self, pattern: str) -> bool:
        return command_patterns.matches(pattern, self.command)

    def amounts_to(self, pattern: str) -> bool:
        return command_patterns.amounts_to(pattern, self.command)

    @property
    def whole_script(self) -> list[Run]:
        return self._script.runs

    @property
    def name(self) -> str:
        return " ".join([self.program, *self.arguments[:2]])

    def is_git(self, *subcommands: str) -> bool:
        return self.program == "git" and "".join(self.arguments[:1]) in subcommands

    def has_flag(self, *flags: str) -> bool:
        return self._call.has_flag(*flags)

    def option(self, *flags: str) -> str:
        """The value that one of `flags` is given."""
        return self._call.option(*flags)

    def path(self, word: str) -> str:
        return str(_resolved(word, self._folder))

    def may_reach(self, folder: str) -> bool:
        """From outside it: by naming a path in it, or in a container that may have it mounted."""
        named = (self.path(word.rpartition("=")[2]) for word in self.arguments[:_MOST_SEARCHED])
        return self._is_elsewhere or any(
            files.relative_to(path, folder) is not None for path in named
        )

    def succeeded(self, script_ok: bool) -> bool | None:
        """What the script's exit status proves of this command's own; None if it is hidden."""
        return self._script.proved(script_ok).get(self.command)

    def may_be_skipped(self, script_ok: bool) -> bool:
        return self.command in self._script.may_be_skipped(script_ok)

    @property
    def only_asks(self) -> bool:
        """As with --dry-run."""
        return command_patterns.only_asks(self.command)

    def printed(self) -> str:
        """What it prints or writes, where its own text says so."""
        return commands.printed(self.command)

    @property
    def removes(self) -> bool:
        return self._call.is_a(programs.REMOVES) or (
            self._call.key == "find" and "-delete" in self.arguments
        )

    def vacates(self) -> list[str]:
        """The files and folders that the text names as removed, or as moved away."""
        if self.removes or not self._call.is_a(programs.MOVES):
            return self.edits() if self.removes else []
        return _paths(self._call.targets[:-1], self._folder)

    @property
    def writes_pull_request(self) -> bool:
        is_about_one = self.program == "gh" and self.operands[:1] == ["pr"]
        return is_about_one and "".join(self.operands[1:2]) in ("create", "edit", "merge")

    @property
    def commit_message(self) -> str:
        """Empty if the text gives none, or only the shell knows it."""
        if not self.is_git("commit", "merge"):
            return ""
        parts = self._call.values("-m")
        if self.option("-F") in ("-", "/dev/stdin"):
            source = self.command.piped_from
            words = source.words if source and not self.command.stdin else []
            is_known = not any(isinstance(word, Unresolved) for word in words)
            parts = [commands.standard_input(self.command)] if is_known else []
        trailers = self._call.values("--trailer")
        if not parts or any(isinstance(part, Unresolved) for part in parts + trailers):
            return ""
        return "\n\n".join([*(part.strip() for part in parts), "\n".join(trailers)]).strip()

    def reads(self) -> list[str]:
        if self._is_elsewhere or not self._call.is_a(programs.VIEWER):
            return []
        return _paths(edits.files_given(self._call) + self.command.inputs, self._folder)

    def outputs(self) -> list[str]:
        """Where its output goes, whether that is by hand or generated."""
        is_stored = self._call.is_a(programs.STORES_INPUT)
        stored = edits.changed_by(self.command, self.path) if is_stored else []
        return _paths(self.command.outputs, self._shell_folder) + _paths(stored, self._folder)

    @property
    def edits_by_hand(self) -> bool:
        return bool(self._edited_words())

    @property
    def edits_unnamed(self) -> bool:
        """Whether it edits, by hand, files that the text does not name with certainty."""
        resolved = (_resolved(word, folder) for word, folder in self._edited_words())
        return any(isinstance(path, Unresolved) for path in resolved)

    def edits(self) -> list[str]:
        """The files and folders that the text names as changed by hand."""
        found = (path for word, folder in self._edited_words() for path in _paths([word], folder))
        return list(dict.fromkeys(found))

    def searched(self) -> list[str]:
        """The folders and globs from which the unnamed files come."""
        found: list[str] = []
        for run in [self, *self._feeders] if self.edits_unnamed else ():
            if run is not self or self._call.key == "find":
                listed = edits.listed_by(run._call)[:_MOST_SEARCHED]
                found += _paths(listed, run._folder, keeps_globs=True)
        return list(dict.fromkeys(found))

    @property
    def inline_script(self) -> str:
        return inline_scripts.code_of(self.command)

    @property
    def is_generator(self) -> bool:
        """Whether it may write files in a way that is not by hand."""
        call, command = self._call, self.command
        if (command.outputs or call.is_a(programs.STORES_INPUT)) and not self._is_text:
            return bool(command.outputs) or bool(edits.changed_by(command, self.path))
        if self._is_elsewhere and not call.is_a(programs.READ_ONLY):
            # A container may have the project mounted.
            return not any(run._call.key == "ssh" for run in self._feeders)
        if inline_scripts.starts_programs(self.inline_script):
            return True
        if call.key == "curl":
            return call.has_flag("-O") or not (call.option("-o") or "/dev/").startswith("/dev/")
        is_idle = not call.program or commands.is_bare_text(command) or call.is_a(programs.LAUNCHER)
        is_editor = call.is_a(programs.EDITS_EACH) or call.is_a(programs.EDITS_LAST)
        if call.is_a(programs.SHELL):
            return not command.body  # whose commands answer for themselves
        is_asked = call.has_flag("--version", "--help") or (
            call.key == "git.apply" and not self.edits_by_hand
        )
        is_harmless = is_idle or is_editor or is_asked or call.is_a(programs.READ_ONLY)
        return not (is_harmless or self.edits_by_hand)

    def _edited_words(self) -> list[tuple[str, str]]:
        """Each with the folder that it starts from."""
        if self._edited is None:
            is_own = self._is_text and not self._is_redirect_elsewhere
            redirected = self.command.outputs if is_own else []
            self._edited = [(word, self._folder) for word in self._edited_operands()]
            self._edited += [(word, self._shell_folder) for word in redirected]
        return self._edited

    def _edited_operands(self) -> list[str]:
        if self._is_elsewhere or (self._call.is_a(programs.STORES_INPUT) and not self._is_text):
            return []
        words = edits.changed_by(self.command, self.path)
        if inline_scripts.writes(code := self.inline_script):
            named = inline_scripts.paths_in(code)
            words = [*words, *(Wildcard(w) if "*" in w else w for w in named), edits.UNNAMED]
        for run in [self, *self._feeders]:
            for stage in run.command.stages if run is self or run.command.body else ():
                if stage.key == "xargs" and words and (mark := stage.option("-I", "-J")):
                    words = [edits.UNNAMED if mark in word else word for word in words]
                elif stage.key == "xargs" and words and run is self:
                    words = [*words, edits.UNNAMED]
        return words


class _Place:
    """Where the shell is. `feeders` are the commands that may hand names to what runs there."""

    def __init__(self, folder: str, feeders: list[Run], is_elsewhere: bool = False) -> None:
        self.folder = self.previous = folder
        self.feeders, self.is_elsewhere = feeders, is_elsewhere
        self.stack: list[str] = []

    def follow(self, node: Node) -> None:
        if self.is_elsewhere:
            return  # a container's folders are not this machine's
        key, here = node.call.key, self.folder
        if key in ("popd", "pop-location") and self.stack:
            self.previous, self.folder = here, self.stack.pop()
        elif key in _ENTERS:
            target = (node.call.values("-path") or node.call.operands or ["~"])[0]
            self.folder = self.previous if target == "-" else _entered(here, target)
            self.previous = here
            self.stack += [here] if key.startswith("push") else []


class _Script:
    def __init__(self, text: str, cwd: str, is_powershell: bool) -> None:
        self._body = commands.tree_of(text, is_powershell)
        self._proved: dict[bool, dict[Node, bool]] = {}
        self.runs: list[Run] = []
        self._walk(self._body, _Place(cwd, []))

    def proved(self, script_ok: bool) -> dict[Node, bool]:
        if script_ok not in self._proved:
            from epitype.shell import status  # only the end of a turn asks

            self._proved[script_ok] = status.proved(self._body, script_ok)
        return self._proved[script_ok]

    def may_be_skipped(self, script_ok: bool) -> set[Node]:
        from epitype.shell import status

        return status.may_be_skipped(self._body, script_ok)

    def _walk(self, body: list[Pipeline], place: _Place, is_loop: bool = False) -> bool:
        """Gives whether all that `body` prints is text of the script's own, or a file's."""
        is_all_text = True
        for pipeline in body:
            outer, is_text = place.feeders, True
            is_apart = len(pipeline.nodes) > 1 or pipeline.is_background
            for node in pipeline.nodes:
                here = (
                    _Place(place.folder, place.feeders, place.is_elsewhere) if is_apart else place
                )
                run = self._visit(node, here)
                is_text = run._is_text = is_text and run._is_text
                if node is pipeline.nodes[0]:
                    first, place.feeders = run, [run, *outer]
            is_heading = is_loop and pipeline is body[0]
            place.feeders = [first, *first._feeders] if is_heading else outer
            is_silent = first.command.call.key in ("for", "read", "cd", "[", "[[", "test")
            is_all_text = is_all_text and (is_text or is_silent)
        return is_all_text

    def _visit(self, node: Node, place: _Place) -> Run:
        known = len(self.runs)
        for substitution in node.substitutions:
            self._walk(substitution, _Place(place.folder, place.feeders, place.is_elsewhere))
        run, call = Run(node, self, place), node.call
        run._feeders = (self.runs[known : known + 4] + place.feeders)[:8]
        run._is_text = call.is_a(programs.TEXT) or not call.program or commands.is_bare_text(node)
        if node.words or node.outputs:
            self.runs.append(run)
        if node.body:
            is_apart = node.kind == SUBSHELL or (bool(node.words) and node.kind != GROUP)
            inner = _Place(run._folder, [], run._is_elsewhere) if is_apart else place
            outer, inner.feeders = inner.feeders, [run, *run._feeders]
            is_text = self._walk(node.body, inner, node.kind == LOOP)
            run._is_text, inner.feeders = is_text and call.key != "find", outer
        place.follow(node)
        return run


def runs(script: str, cwd: str, is_powershell: bool = False) -> list[Run]:
    return _Script(script, cwd, is_powershell).runs


def _is_elsewhere(node: Node) -> bool:
    return any(stage.is_a(programs.ELSEWHERE) for stage in node.stages)


def _resolved(word: str, folder: str) -> str:
    """An absolute path; `Unresolved` if the word or the folder that it starts from is."""
    is_known = not isinstance(word, Unresolved) and "{}" not in word
    for variable, value in (("$HOME", "~"), ("${HOME}", "~"), ("$PWD", "."), ("${PWD}", ".")):
        if not is_known and (word + "/").startswith(variable + "/") and word.count("$") == 1:
            word, is_known = value + word[len(variable) :], True
    is_known = is_known and (not isinstance(folder, Unresolved) or word.startswith(("/", "~")))
    path = files.absolute(word.replace("\0", ""), folder)
    return path if is_known else Unresolved(path)


def _entered(folder: str, word: str) -> str:
    path = _resolved(word, folder)
    # No system has a longer path, and `cd a` over and over would take quadratic time.
    return Unresolved(folder) if isinstance(path, Unresolved) or len(path) > 1024 else path


def _paths(words: list[str], folder: str, keeps_globs: bool = False) -> list[str]:
    paths: list[str] = []
    for word in words:
        if isinstance(path := _resolved(word, folder), Unresolved):
            continue
        if not isinstance(word, Wildcard):
            paths.append(path)
            continue
        has_braces = "," in word and word.count("{") <= _MOST_BRACES and word.count(",") <= 24
        for each in globs.alternatives(word) if has_braces else [word]:
            matched = [] if keeps_globs else _matched(each, folder)
            paths += (str(_resolved(name, folder)) for name in matched or [str(each)])
    return paths


def _matched(pattern: str, folder: str) -> list[str]:
    if "\0" in pattern or not any(mark in pattern for mark in "*?["):
        return []
    from glob import glob

    return sorted(glob(files.native(os.path.expanduser(pattern)), root_dir=folder))
