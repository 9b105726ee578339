"""What every command gets: its arguments, the config, this project, and ways to print."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
import time
from functools import cached_property

from epitype import hosts
from epitype.authority import waiting
from epitype.base import dates, launch
from epitype.base.config import Config, Home
from epitype.base.errors import EpitypeError
from epitype.base.text import inert, well_formed
from epitype.vault.vaults import Scope, Vault

Parser = argparse.ArgumentParser


class Call:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.home = Home(args.home)
        self.told: set[str] = set()  # what is said once, however many rules it is about

    @cached_property
    def config(self) -> Config:
        return Config.load(self.home)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.config, os.getcwd())

    @property
    def by_agent(self) -> bool:
        return hosts.enclosing() is not None

    @property
    def asker(self) -> waiting.Asker | None:
        """None for a person."""
        if (host := hosts.enclosing()) is None:
            return None
        origin = host.shell_origin()
        return waiting.Asker(host.name, origin.session_id, origin.shows_notices)

    def command(self, *arguments: str) -> str:
        return launch.command(self.config, *arguments)

    def vault(self, path: str) -> Vault:
        if not os.path.isdir(path):
            raise EpitypeError(
                f"{path} is not a folder. Give a memory folder's path; to list them, "
                f"run: {self.command('vaults')}"
            )
        return self.scope.vault_at(path)

    def vaults(self, paths: list[str] | str | None) -> list[Vault]:
        """Those that were named, or else those of the current directory."""
        if paths:
            return [self.vault(path) for path in ([paths] if isinstance(paths, str) else paths)]
        return [vault for vault in self.scope.vaults if vault.exists]

    def scope_of(self, paths: list[str] | str | None) -> Scope:
        return self.scope.narrowed_to(self.vaults(paths)) if paths else self.scope

    def target(self) -> Vault | None:
        """The vault that `--global` or `--vault` names."""
        if self.args.user_wide:
            return self.scope.governance
        return self.vault(self.args.vault) if self.args.vault else None


def say(*lines: str) -> None:
    """Print, without any escape sequence that a card or transcript may hold."""
    for line in lines:
        print(inert(line))


def print_json(value: object) -> None:
    text = well_formed(json.dumps(value, ensure_ascii=False))
    encoding = sys.stdout.encoding
    if inert(text).encode(encoding, "ignore").decode(encoding) != text:
        text = json.dumps(json.loads(text))  # escapes what a terminal would lose or act on
    print(text)


def add_target(parser: Parser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--global", dest="user_wide", action="store_true", help="use the user-wide memory folder"
    )
    where.add_argument("--vault", metavar="PATH", help="use this memory folder")


def add_list(parser: Parser, flag: str, metavar: str, help: str, dest: str | None = None) -> None:
    parser.add_argument(
        flag, dest=dest, action="append", default=[], metavar=metavar, help=f"{help} (repeatable)"
    )


def add_flag(parser: Parser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def add_quote(parser: Parser) -> None:
    parser.add_argument(
        "--quote", default="", metavar="TEXT", help="the owner's own words; an agent needs them"
    )


def add_json(parser: Parser) -> None:
    add_flag(parser, "--json", "print JSON")


def add_dry_run(parser: Parser) -> None:
    add_flag(parser, "--dry-run", "show what would change, and change nothing")


def add_vault(parser: Parser, nargs: str = "?") -> None:
    parser.add_argument(
        "vault", nargs=nargs, metavar="VAULT", help="default: the memory folders that apply here"
    )


def add_today(parser: Parser) -> None:
    parser.add_argument("--today", type=moment, metavar="DATE", help="count ages from this day")


def moment(text: str) -> float:
    """An argument such as `7d` or `2026-03-01`."""
    if days := re.fullmatch(r"(\d{1,5})d", text.strip().lower()):
        return time.time() - int(days[1]) * dates.DAY
    try:
        return dates.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r}: {error}; write Nd or YYYY-MM-DD") from None


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of zero or more")
    return int(text)
