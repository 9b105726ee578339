"""A program that is given on the command line: whether it writes files, and which it names."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.shell import programs
from epitype.shell.commands import standard_input
from epitype.shell.parser import Node

# Sought in the code with its spaces taken out, and single quotes for double.
_SIGNS_OF_WRITING = """write_text( write_bytes( writeFile writeTextFile appendFile createWriteStream
    File.write Bun.write file_put_contents unlink os.remove( .rename( os.replace( renameSync rmSync
    rmtree( shutil.copy shutil.move copyFile cpSync File.delete FileUtils. inplace=True .touch(
    ,'>' ,'>>'""".split()
_MODES = ("'w'", "'wb'", "'wt'", "'w+'", "'a'", "'ab'", "'x'", "'r+'")
_NOT_WRITTEN = ("replace(", "require(", "from", "import", "readFileSync(", "print(", "==", " in")
_ONLY_READ = (").read", "))")


def code_of(node: Node) -> str:
    call = node.call
    if not call.row.language and call.key not in ("bun", "deno"):
        return ""
    given = "\n".join(
        call.values("-c", "-e") + (call.operands[1:] if "eval" in call.words[1:2] else [])
    )
    has_script = call.is_a(programs.INTERPRETER) and call.operands[:1] not in ([], ["-"])
    return given or ("" if has_script else standard_input(node))


def writes(code: str) -> bool:
    bare = code.replace('"', "'").replace(" ", "")
    opened = (rest[:200].partition("\n")[0] for rest in bare.split("open(")[1:])
    return any(sign in bare for sign in _SIGNS_OF_WRITING) or any(
        mode in arguments for arguments in opened for mode in _MODES
    )


def lists_files(code: str) -> bool:
    signs = ("glob", "walk", "listdir", "iterdir", "scandir", "readdir", "argv", "stdin")
    return any(sign in code.lower() for sign in signs)


def starts_programs(code: str) -> bool:
    return any(sign in code for sign in ("subprocess.", "os.system(", "child_process"))


def paths_in(code: str) -> list[str]:
    """Its strings that look like paths, but for those that it plainly only reads or looks for."""
    found = []
    for start, end in _strings(code):
        text, before = code[start + 1 : end], code[max(start - 20, 0) : start].rstrip()
        is_path = text.translate(str.maketrans("", "", "./\\_-@~*[]+")).isalnum()
        is_file = "/" in text or (text.rpartition(".")[2][:1].isalpha() and "." in text)
        is_read = before.endswith(_NOT_WRITTEN) or (
            before.endswith(("open(", "Path(")) and code.startswith(_ONLY_READ, end + 1)
        )
        if is_path and (is_file or before.endswith(("open(", "Path("))) and not is_read:
            found.append(text)
    return found


def _strings(code: str) -> Iterator[tuple[int, int]]:
    """Where each one-line string opens and closes."""
    at = 0
    while at < len(code):
        quote, start = code[at], at
        at += 1
        if quote not in "'\"`":
            continue
        if code.startswith(quote * 3, start):
            at = code.find(quote * 3, start + 3) % (len(code) + 1) + 3
            continue
        while at < len(code) and code[at] != quote and (code[at] != "\n" or quote == "`"):
            at += 2 if code[at] == "\\" else 1
        if code[at : at + 1] == quote:
            yield start, at
        at += 1
