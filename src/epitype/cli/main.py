"""The `epitype` command: the table of commands, and the one error boundary."""

from __future__ import annotations

import argparse
import importlib
import io
import locale
import os
import sys
import traceback
from types import ModuleType

from epitype import __version__
from epitype.base.errors import EpitypeError
from epitype.base.text import inert
from epitype.cli.call import Call, Parser

# Each has a module of its name, with `configure(parser)` and `run(call)`.
EVERYDAY = {
    "audit": "show what the agents did with the rules in past sessions",
    "install": "register with each coding agent that is found",
    "adopt": "enforce the rules in AGENTS.md or CLAUDE.md, and the team's",
    "status": "list the rules in force here, and what to do next",
    "decide": "record a rule, or replace the current one",
    "preset": "take ready-made rules by name, or list them",
    "share": "move rules into the repository, for the whole team",
    "review": "turn things that you said into rules and notes",
    "retire": "end a rule for good",
    "waive": "lift one rule for a while",
    "pause": "switch Epitype off in this project",
    "resume": "end a pause, or a rule's waiver",
    "check": "hold a git diff, files or a reply to the rules",
    "doctor": "check that everything works",
}
FURTHER = {
    "scar": "record the lesson of an incident",
    "decisions": "list the current rules, and lint them",
    "why": "show a rule's history and what it has blocked",
    "search": "search the rules and notes, or build their index",
    "gates": "report what was blocked",
    "facts": "query, explain or erase facts",
    "report": "write an HTML page of it all",
    "demo": "watch it work in a throwaway home",
    "uninstall": "undo the install, keeping every memory folder",
    "vaults": "list, add or remove memory folders",
    "relocate": "point the hooks at a checkout that has moved",
    "trust": "say whether Codex would run the hooks",
    "native-rules": "show the hosts' own rules and git's hooks, or opt out",
    "init": "start a memory folder from a template",
    "cards": "lint every rule and note",
    "harvest": "find rules in past transcripts and notes",
    "source": "show the original messages of a transcript",
    "capture-route": "find saved words that sit in the wrong memory folder",
    "compact-map": "build a recovery map by hand",
    "dream": "take an inventory of every memory folder",
    "exam": "run behaviour questions through the handlers",
    "views": "write lists of current and past rules and notes",
    "core-gen": "join approved rule cards into one block",
    "aliases": "export a worklist of aliases, or apply it",
    "pending": "list old open to-do lines",
    "mcp": "serve the memory tools over stdio",
}
COMMANDS = {**EVERYDAY, **FURTHER}
INSTALLER_COMMANDS = ("install", "uninstall", "vaults", "relocate", "doctor", "trust")


def main(arguments: list[str] | None = None) -> int:
    if arguments is None:
        arguments = _arguments_as_utf8()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would get the ANSI code page, which lacks most letters.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (EpitypeError, OSError) as error:
        print(inert(f"epitype: {error}"), file=sys.stderr)
        return error.exit_code if isinstance(error, EpitypeError) else 1
    except KeyboardInterrupt:
        print("\nepitype: interrupted; nothing was lost.", file=sys.stderr)
        return 130
    except Exception:
        traceback.print_exc()
        print("epitype: this is a bug. Please report it with the lines above.", file=sys.stderr)
        return 70


def graft() -> int:
    """`epitype-graft`: the installer commands under their older name."""
    if sys.argv[1:2] and sys.argv[1] in (*INSTALLER_COMMANDS, "--version"):
        return main()
    asked_for_help = sys.argv[1:2] in (["-h"], ["--help"])
    listing = _listing({name: COMMANDS[name] for name in INSTALLER_COMMANDS})
    print(
        f"usage: epitype-graft COMMAND [options]\n\n{listing}",
        file=sys.stdout if asked_for_help else sys.stderr,
    )
    return 0 if asked_for_help else 2


def _arguments_as_utf8() -> list[str]:
    """The hosts read paths as UTF-8 whatever the locale, and a project's slug depends on it."""
    if os.name != "posix":
        return sys.argv[1:]
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])

    def decoded(argument: str) -> str:
        try:
            return os.fsencode(argument).decode()
        except UnicodeDecodeError:
            return os.fsencode(argument).decode(locale.getencoding(), "surrogateescape")

    return [decoded(argument) for argument in sys.argv[1:]]


def parser_for(name: str) -> Parser:
    parser = Parser(prog=f"epitype {name}", description=COMMANDS[name], allow_abbrev=False)
    _module(name).configure(parser)
    parser.add_argument("--home", metavar="DIR", help="use this home folder instead of yours")
    return parser


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"epitype.cli.{name.replace('-', '_')}")


def _run(name: str, args: argparse.Namespace) -> int:
    return int(_module(name).run(Call(args)))


def _dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--home"] and len(arguments) > 2:
        arguments = [arguments[2], *arguments[:2], *arguments[3:]]
    if arguments[:1] == ["help"]:
        topic = [word for word in arguments[1:2] if not word.startswith("-")]
        if topic in ([], ["all"], ["help"]):
            _top_parser(with_all=topic == ["all"]).print_help()
            return 0
        arguments = [*topic, "--help"]
    if arguments and arguments[0] in COMMANDS:
        name = arguments[0]
        return _run(name, parser_for(name).parse_intermixed_args(arguments[1:]))
    parser = _top_parser()
    args = parser.parse_args(arguments[:1] if arguments and arguments[0][:1] != "-" else arguments)
    if args.command:
        import difflib

        close = difflib.get_close_matches(args.command, COMMANDS, n=1)
        parser.error(
            f"unknown command {args.command!r}. "
            + (f"Did you mean `{close[0]}`?" if close else "See `epitype help all`.")
        )
    return _run("status", args)


def _top_parser(with_all: bool = False) -> Parser:
    further = (
        f"further:\n{_listing(FURTHER)}\n"
        if with_all
        else f"`epitype help all` lists {len(FURTHER)} more, such as `search` and `why`."
    )
    parser = Parser(
        prog="epitype",
        usage="epitype [COMMAND] [options]",
        description="Keeps coding agents to your rules. With no command: this project's status.",
        epilog=(
            f"everyday:\n{_listing(EVERYDAY)}\n\n{further}\n`epitype help COMMAND` explains one."
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"epitype {__version__}")
    parser.add_argument("--home", metavar="DIR", help="use this home folder instead of yours")
    return parser


def _listing(commands: dict[str, str]) -> str:
    return "\n".join(f"  {name:<15}{summary}" for name, summary in commands.items())
