"""The grammar of a POSIX shell, and as much of PowerShell's: from text to a tree of commands."""

from __future__ import annotations

from epitype.base.text import end_of_line
from epitype.shell.invocation import Invocation, stages_of
from epitype.shell.words import Unresolved, Wildcard, is_assignment

MAX_DEPTH = 16
SUBSHELL, GROUP, BRANCH, LOOP = "subshell", "group", "branch", "loop"
_BLOCKS = {
    "{": (GROUP, "}"),
    "if": (BRANCH, "fi"),
    "case": (BRANCH, "esac"),
    **dict.fromkeys(("for", "select", "while", "until"), (LOOP, "done")),
}
_FILLERS = ("then", "elif", "else", "do", "{", "}", "fi", "done", "esac")
_DECLARERS = ("export", "local", "declare", "readonly")
_BREAKS = " \t\r\n;&|()<>"
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=:+")
_TEMPORARY = "/tmp/tmp.XXXXXXXXXX"  # whatever `mktemp` gives, it is no file of a project
_MOST_EXPANDED = 200_000  # characters, since `a=$a$a` doubles


class Node:
    """A simple command, or a block of the kind `kind` with a `body`.

    `words` are unquoted; `text` is how it was written. The script of `sh -c` is a `body` too.
    """

    def __init__(self, piped_from: Node | None = None, is_powershell: bool = False) -> None:
        self.text = self.stdin = self.kind = ""
        self.words: list[str] = []
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.body: list[Pipeline] = []
        self.substitutions: list[list[Pipeline]] = []
        self.piped_from = piped_from
        self.is_powershell = is_powershell
        self._stages: list[Invocation] = []

    @property
    def stages(self) -> list[Invocation]:
        self._stages = self._stages or stages_of(self.words)
        return self._stages

    @property
    def call(self) -> Invocation:
        """The innermost program, after launchers."""
        return self.stages[-1]


class Pipeline:
    """`joiner` is the `&&` or `||` before it, or ""."""

    def __init__(self, joiner: str = "", *nodes: Node) -> None:
        self.joiner = joiner
        self.nodes = list(nodes)
        self.is_negated = self.is_background = False


def parse(script: str, is_powershell: bool = False, depth: int = 0) -> list[Pipeline]:
    return _Parser(script, is_powershell).read_list("", depth)


def _is_discarded(target: str) -> bool:
    return target.startswith("/dev/") or target.lower() in ("", "$null", "nul")


class _Parser:
    """Forgiving: whatever is left open runs to the end of the text."""

    def __init__(self, script: str, is_powershell: bool) -> None:
        self._script = script
        self._at = 0
        self._is_powershell = is_powershell
        self._escape = "`" if is_powershell else "\\"
        self._breaks = _BREAKS + "{}," if is_powershell else _BREAKS
        self._heredocs: list[tuple[Node, str, bool]] = []
        self._scopes: list[dict[str, str | None]] = [{}]  # None: only the shell knows the value
        self._expanded = 0
        self._block_start = -1

    def read_list(self, closer: str, depth: int) -> list[Pipeline]:
        """Read commands up to and including `closer`."""
        body: list[Pipeline] = []
        pipeline = Pipeline()
        while self._peek():
            node = Node(pipeline.nodes[-1] if pipeline.nodes else None, self._is_powershell)
            separator = self._read_command(node, pipeline, closer, depth)
            is_empty = not (node.words or node.outputs or node.body or node.substitutions)
            if not is_empty:
                body += [] if pipeline.nodes else [pipeline]
                pipeline.nodes.append(node)
                self._assign(node)
            if separator == closer:
                break
            if separator not in ("|", "|&") and not (is_empty and separator == "\n"):
                pipeline.is_background = separator == "&"
                pipeline = Pipeline(separator if separator in ("&&", "||") else "")
        return body

    def _read_command(self, node: Node, pipeline: Pipeline, closer: str, depth: int) -> str:
        """Gives the separator or closer that ended it."""
        start = self._at
        while char := self._peek():
            if char in " \t\r" or (char == "," and self._is_powershell):
                self._at += 1
            elif node.words and self._add_plain_word(node):
                continue
            elif self._sees(self._escape + "\n"):
                self._at += 2
                start = start if node.words or node.outputs or node.body else self._at
            elif char in "<>&|()" and "[[" in node.words[:2] and node.words[-1] != "]]":
                self._at += 1
            elif char == "#":
                node.text = node.text or self._script[start : self._at].strip()
                self._at = end_of_line(self._script, self._at)
            elif self._sees("<(", ">(") and depth < MAX_DEPTH:
                self._at += 2
                node.words.append(self._substitute(node, ")", depth))
            elif char in "<>" or self._sees("&>", "*>"):
                self._read_redirect(node, closer, depth)
            elif char == "(" or (char == "{" and self._is_powershell):
                self._read_bracket(node, depth)
            elif char == "&" and self._is_powershell and not (node.words or node.body):
                self._at += 1  # the call operator
            elif char in self._breaks or (char == closer == "`"):
                break
            elif node.words or node.body or self._is_powershell:
                self._add_word(node, closer, depth)
            elif (word := self._keyword()) == closer != "":
                self._at += len(word)
                return closer
            elif word in _BLOCKS and depth < MAX_DEPTH:
                self._read_block(node, word, depth)
            elif word in _FILLERS or word == "!":
                pipeline.is_negated = word == "!"
                start = self._at = self._at + len(word)
            else:
                self._add_word(node, closer, depth)
        node.text = node.text or self._script[start : self._at].strip()
        separator = self._script[self._at : self._at + 2]
        separator = separator if separator in ("&&", "||", "|&") else separator[:1]
        self._at += len(separator)
        if separator == "\n":
            self._read_heredocs()
        elif separator == ")" and closer == "esac":
            node.words = []  # a pattern
        return separator

    def _peek(self) -> str:
        return self._script[self._at : self._at + 1]

    def _sees(self, *texts: str) -> bool:
        return self._script.startswith(texts, self._at)

    def _take(self, alphabet: str) -> str:
        start = self._at
        while (char := self._peek()) and char in alphabet:
            self._at += 1
        return self._script[start : self._at]

    def _take_until(self, mark: str) -> str:
        start, end = self._at, self._script.find(mark, self._at) % (len(self._script) + 1)
        self._at = end + len(mark)
        return self._script[start:end]

    def _ahead(self, stops: str, most: int) -> str:
        text = self._script[self._at : self._at + most]
        for stop in stops:
            if stop in text:
                text = text.partition(stop)[0]
        return text

    def _keyword(self) -> str:
        """The next word, unless it opened the block that is being read."""
        return "" if self._at == self._block_start else self._ahead(_BREAKS + "`", 7)

    def _read_block(self, node: Node, keyword: str, depth: int) -> None:
        node.kind, closer = _BLOCKS[keyword]
        self._block_start = self._at
        if keyword == "{":  # any other stays the block's first word, where a pattern may name it
            self._at += 1
        self._scopes.append({})
        node.body = self.read_list(closer, depth + 1)
        assigned = self._scopes.pop()
        self._scopes[-1] |= assigned if node.kind == GROUP else dict.fromkeys(assigned)

    def _read_subshell(self, closer: str, depth: int) -> list[Pipeline]:
        self._scopes.append({})
        body = self.read_list(closer, depth + 1)
        self._scopes.pop()
        return body

    def _substitute(self, node: Node, closer: str, depth: int) -> str:
        node.substitutions.append(body := self._read_subshell(closer, depth))
        # `"$(cat <<EOF ... EOF)"` is how a long message is passed.
        inner = [each for pipeline in body for each in pipeline.nodes]
        if len(inner) == 1 and inner[0].words == ["cat"] and (text := inner[0].stdin):
            return type(text)(text.rstrip("\n"))
        if len(inner) == 1 and inner[0].words in (["mktemp"], ["mktemp", "-d"]):
            return _TEMPORARY
        return Unresolved("$()")

    def _read_bracket(self, node: Node, depth: int) -> None:
        closer = ")" if self._peek() == "(" else "}"
        self._at += 1
        if depth >= MAX_DEPTH:
            return
        if self._is_powershell and (node.words or node.body or closer == "}"):
            node.words.append(self._substitute(node, closer, depth))
        elif self._sees("(") and not self._is_powershell and self._is_arithmetic():
            self._take_until("))")
        elif self._sees(")") and node.words:  # a function, which may never be called
            self._at += 1
            node.words = []
            self._take(" \t\n")
            if self._keyword() == "{":
                self._read_block(node, "{", depth)
                node.kind = BRANCH
        elif node.words and node.words[-1].endswith("="):  # an array
            node.words[-1] = Unresolved(node.words[-1] + self._take_until(")"))
        else:
            node.kind = node.kind or SUBSHELL
            node.body += self._read_subshell(closer, depth)

    def _is_arithmetic(self) -> bool:
        return self._script[self._at : self._at + 200].partition(")")[2].startswith(")")

    def _assign(self, node: Node) -> None:
        words, scope = node.words, self._scopes[-1]
        first = words[0] if words else ""
        if self._is_powershell:
            if first[:1] == "$" and words[1:2] == ["="]:
                is_plain = len(words) == 3 and node.text.endswith(("'", '"', "@"))
                scope[first[1:]] = words[2] if is_plain and type(words[2]) is str else None
                node.words = [f"{first[1:]}={words[2]}"] if is_plain else words[2:]
        elif first in ("for", "select", "unset") or "read" in words[:3]:
            names = words[1:2] if first == "for" else words[1:]
            scope |= dict.fromkeys(filter(str.isidentifier, names))
        elif first in _DECLARERS or all(map(is_assignment, words)):
            for word in filter(is_assignment, words):
                name, _, value = word.partition("=")
                is_known = not isinstance(word, Unresolved) and name[-1] != "+"
                scope[name.removesuffix("+")] = value if is_known else None

    def _read_redirect(self, node: Node, closer: str, depth: int) -> None:
        self._take("*")
        operator = self._take("<>&|")
        if operator == "<<":
            self._take("-")
        self._take(" \t")
        is_quoted = self._sees("'", '"', "\\")
        target = self._read_word(node, closer, depth)
        if operator == "<<":
            self._heredocs.append((node, target, is_quoted))
        elif operator == "<<<":
            node.stdin = target
        elif operator == "<":
            node.inputs.append(target)
        elif operator.endswith((">", ">|")) and not _is_discarded(target):
            node.outputs.append(target)

    def _read_heredocs(self) -> None:
        for node, delimiter, is_quoted in self._heredocs:
            lines = []
            while self._peek() and (line := self._take_until("\n")).strip() != delimiter:
                lines.append(line + "\n")
            text = "".join(lines)
            bare = text.replace("\\$", "").replace("\\`", "")
            node.stdin = text if is_quoted or not ("$" in bare or "`" in bare) else Unresolved(text)
        self._heredocs.clear()

    def _add_plain_word(self, node: Node) -> bool:
        """Most words need no grammar. Gives whether the next is one of those."""
        word, space, _ = self._script[self._at : self._at + 200].partition(" ")
        if is_plain := bool(space) and _PLAIN.issuperset(word):
            node.words.append(word)
            self._at += len(word) + 1
        return is_plain

    def _add_word(self, node: Node, closer: str, depth: int) -> None:
        start = self._at
        word = self._read_word(node, closer, depth)
        written = self._script[start : self._at]
        if written[:1] == "$" and written.strip("${}").isidentifier() and not self._is_powershell:
            node.words += map(type(word), word.split())
        elif not (written.isdigit() and self._sees("<", ">")):
            node.words.append(word)

    def _read_word(self, node: Node, closer: str, depth: int) -> str:
        pieces, is_wild = [], False
        while (char := self._peek()) and char not in self._breaks and not char == closer == "`":
            if self._is_powershell and self._sees("@'\n", '@"\n', "@'\r", '@"\r'):
                quote = self._take_until("\n")[1]
                pieces.append(self._take_until(f"\n{quote}@").rstrip("\r"))
            elif char == "'":
                is_doubled = self._is_powershell and pieces and self._script[self._at - 1] == "'"
                self._at += 1
                pieces.append(("'" if is_doubled else "") + self._take_until("'"))
            elif char == '"':
                self._at += 1
                while self._peek() not in ('"', ""):
                    pieces.append(self._read_piece(node, depth, is_quoted=True))
                self._at += 1
            else:
                pieces.append(piece := self._read_piece(node, depth, is_quoted=False))
                is_wild = is_wild or (char != self._escape and any(m in piece for m in "*?[{"))
        word = "".join(pieces)
        if any(isinstance(piece, Unresolved) for piece in pieces):
            return Unresolved(word)
        return Wildcard(word) if is_wild else word

    def _read_piece(self, node: Node, depth: int, is_quoted: bool) -> str:
        """One escape, one expansion, or a run of ordinary characters."""
        char = self._peek()
        self._at += 1
        if char == self._escape:
            escaped = self._peek()
            self._at += 1
            if self._is_powershell:
                return {"n": "\n", "t": "\t", "r": ""}.get(escaped, escaped)
            return char + escaped if is_quoted and escaped not in '"\\$`\n' else escaped.strip("\n")
        if char == "`" and depth < MAX_DEPTH:
            return self._substitute(node, "`", depth)
        if char == "$":
            return self._read_expansion(node, depth, is_quoted)
        run = self._ahead('"\\$`' if is_quoted else self._breaks + "'\"\\$`", 256)
        self._at += len(run)
        return char + run

    def _read_expansion(self, node: Node, depth: int, is_quoted: bool) -> str:
        start = self._at - 1
        if self._sees("(") and depth < MAX_DEPTH:
            self._at += 1
            if not (self._sees("(") and self._is_arithmetic()):
                return self._substitute(node, ")", depth)
            self._take_until("))")
            return Unresolved("$()")
        if self._sees("'") and not is_quoted:
            self._at += 1
            pieces = [self._take_until("'")]
            while pieces[-1].replace("\\\\", "").endswith("\\") and self._peek():
                pieces.append(self._take_until("'"))
            return "'".join(pieces).replace("\\'", "'").replace("\\n", "\n").replace("\\t", "\t")
        if self._sees("{"):
            name = self._take_until("}")[1:]
        else:
            while self._peek().isalnum() or self._sees("_"):
                self._at += 1
            name = self._script[start + 1 : self._at] or self._take("?@*!#")
        value = next((scope[name] for scope in reversed(self._scopes) if name in scope), None)
        is_assigned = self._is_powershell and self._ahead("\n", 8).lstrip().startswith("=")
        if not name or value is None or is_assigned or self._expanded > _MOST_EXPANDED:
            return Unresolved(self._script[start : self._at]) if name else "$"
        self._expanded += len(value)
        return value
