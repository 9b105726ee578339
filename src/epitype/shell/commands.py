"""Splitting a shell command line into the simple commands that it would run."""

from __future__ import annotations

from epitype.base.text import end_of_line

_MAX_DEPTH = 16
_SHELLS = frozenset("sh bash zsh dash ksh fish pwsh powershell".split())
_KEYWORDS = frozenset("if then elif else while until do ! { }".split())
# Programs that run the rest of their arguments, with those of their options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D",
    "doas": "-u",
    "env": "-u -C",
    "xargs": "-I -n -P -L -d -a",
    "timeout": "-s -k",
    "nice": "-n",
    "watch": "-n",
    **dict.fromkeys("time nohup exec command builtin stdbuf setsid cross-env".split(), ""),
}


class SimpleCommand:
    """One simple command. `words` are unquoted; `text` is how it was written."""

    __slots__ = ("outputs", "piped_from", "stdin", "text", "words")

    def __init__(self, piped_from: SimpleCommand | None = None) -> None:
        self.text = ""
        self.words: list[str] = []
        self.outputs: list[str] = []
        self.stdin = ""
        self.piped_from = piped_from

    def stages(self) -> list[list[str]]:
        """The words as written, then after each assignment, keyword or wrapper is taken off."""
        stages = [self.words]
        while len(stages) < _MAX_DEPTH and stages[-1] and (inner := _unwrap(stages[-1])):
            stages.append(inner)
        return stages

    @property
    def program(self) -> str:
        return program_name("".join(self.stages()[-1][:1]))

    @property
    def arguments(self) -> list[str]:
        return self.stages()[-1][1:]


def program_name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


def simple_commands(script: str, depth: int = 0) -> list[SimpleCommand]:
    """Every simple command, also those in substitutions, `sh -c` and `eval`."""
    parser = _Parser(script)
    parser.read_list("", depth)
    commands = []
    for command in parser.commands:
        commands.append(command)
        if depth < _MAX_DEPTH and (inner := _inner_script(command)):
            commands += simple_commands(inner, depth + 4)
    return commands


def _unwrap(words: list[str]) -> list[str]:
    if words[0] in _KEYWORDS or is_assignment(words[0]):
        return words[1:]
    name = program_name(words[0])
    if name not in _WRAPPERS or (name == "command" and words[1:2] in (["-v"], ["-V"])):
        return []
    index = 1
    while index < len(words) and (words[index].startswith("-") or words[index][:1].isdigit()):
        index += 2 if words[index] in _WRAPPERS[name].split() else 1
    return words[index:]


def _inner_script(command: SimpleCommand) -> str:
    program, *arguments = command.stages()[-1] or [""]
    name = program_name(program)
    if name == "eval":
        return " ".join(arguments)
    if name == "ssh":
        return command.stdin or "".join(arguments[1:][-1:])
    if name == "find" and "-exec" in arguments:
        return " ".join(arguments[arguments.index("-exec") + 1 :])
    # The shell may itself be an argument, as in `docker exec web sh -c ...`.
    words = [program, *arguments]
    for shell, flag, script in zip(words, arguments, arguments[1:], strict=False):
        takes_script = flag.startswith("-") and (flag.endswith("c") or flag == "-Command")
        if takes_script and (name in _SHELLS or program_name(shell) in _SHELLS):
            return script
    return command.stdin if name in _SHELLS else ""


class _Parser:
    """Forgiving: whatever is left open runs to the end of the text."""

    def __init__(self, script: str) -> None:
        self.commands: list[SimpleCommand] = []
        self._script = script
        self._position = 0
        self._heredocs: list[tuple[SimpleCommand, str]] = []

    def read_list(self, closer: str, depth: int) -> None:
        """Read commands up to and including `closer`."""
        command, start = SimpleCommand(), self._position
        while (char := self._peek()) and char != closer:
            if char in " \t\r":
                self._position += 1
            elif self._script.startswith("\\\n", self._position):
                self._position += 2
            elif char in "<>" or self._script.startswith("&>", self._position):
                self._read_redirect(command, closer, depth)
            elif char in "\n;&|()#":
                self._finish(command, start)
                command = SimpleCommand(command if self._read_separator(depth) == "|" else None)
                start = self._position
            else:
                word = self._read_word(closer, depth)
                if not (word.isdigit() and self._peek() in ("<", ">")):
                    command.words.append(word)
        self._finish(command, start)
        self._position += 1

    def _peek(self) -> str:
        return self._script[self._position : self._position + 1]

    def _take(self, alphabet: str) -> str:
        start = self._position
        while (char := self._peek()) and char in alphabet:
            self._position += 1
        return self._script[start : self._position]

    def _finish(self, command: SimpleCommand, start: int) -> None:
        if command.words or command.outputs:
            command.text = self._script[start : self._position].strip()
            self.commands.append(command)

    def _read_separator(self, depth: int) -> str:
        char = self._peek()
        if char == "|":
            return self._take("|")
        self._position += 1
        if char == "#":
            self._position = end_of_line(self._script, self._position)
        elif char == "\n":
            self._read_heredocs()
        elif char == "(" and depth < _MAX_DEPTH:
            self.read_list(")", depth + 1)
        return char

    def _read_redirect(self, command: SimpleCommand, closer: str, depth: int) -> None:
        operator = self._take("<>&|")
        if operator == "<<":
            self._take("-")
        self._take(" \t")
        target = self._read_word(closer, depth)
        if operator == "<<":
            self._heredocs.append((command, target))
        elif operator == "<<<":
            command.stdin = target
        elif target and operator.endswith((">", ">|")):
            command.outputs.append(target)

    def _read_heredocs(self) -> None:
        for command, delimiter in self._heredocs:
            start = self._position
            body_end, self._position = self._line_reading(delimiter)
            command.stdin = self._script[start:body_end]
        self._heredocs.clear()

    def _line_reading(self, delimiter: str) -> tuple[int, int]:
        """The span of the next line that holds only `delimiter`, with its line break."""
        script, end = self._script, self._position
        while (found := script.find(delimiter, end)) >= 0:
            start = script.rfind("\n", 0, found) + 1
            end = end_of_line(script, found) + 1
            if script[start:end].strip() == delimiter:
                return start, end
        return len(script), len(script)

    def _read_word(self, closer: str, depth: int) -> str:
        pieces = []
        while (char := self._peek()) and char not in " \t\r\n;&|()<>" and char != closer:
            if char == "'":
                end = self._script.find("'", self._position + 1) % (len(self._script) + 1)
                pieces.append(self._script[self._position + 1 : end])
                self._position = end + 1
            elif char == '"':
                pieces.append(self._read_quoted(depth))
            else:
                pieces.append(self._read_piece(depth, is_quoted=False))
        return "".join(pieces)

    def _read_quoted(self, depth: int) -> str:
        pieces = []
        self._position += 1
        while self._peek() not in ('"', ""):
            pieces.append(self._read_piece(depth, is_quoted=True))
        self._position += 1
        return "".join(pieces)

    def _read_piece(self, depth: int, is_quoted: bool) -> str:
        """One escape, one substitution, or a run of ordinary characters."""
        char = self._peek()
        self._position += 1
        if char == "\\":
            escaped = self._peek()
            self._position += 1
            is_literal = is_quoted and escaped not in '"\\$`\n'
            return char + escaped if is_literal else escaped.strip("\n")
        if depth < _MAX_DEPTH and (char == "`" or (char == "$" and self._peek() == "(")):
            self._position += char == "$"
            known = len(self.commands)
            self.read_list("`" if char == "`" else ")", depth + 1)
            inner = self.commands[known:]
            # `"$(cat <<EOF ... EOF)"` is how a long message is passed.
            is_text = len(inner) == 1 and inner[0].words == ["cat"]
            return inner[0].stdin.rstrip("\n") if is_text else "$()"
        run = self._script[self._position : self._position + 256]
        for special in '"\\$`' if is_quoted else " \t\r\n;&|()<>'\"\\$`":
            run = run.partition(special)[0]
        self._position += len(run)
        return char + run
