"""`init`: start a vault from a template."""

from __future__ import annotations

from epitype.cli.call import (
    Call,
    Parser,
    say,
)
from epitype.dream.upkeep import templates


def configure(parser: Parser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="default: this project's vault")
    parser.add_argument(
        "--template",
        type=str.lower,
        choices=templates.NAMES,
        default="minimal",
        help="default minimal",
    )


def run(call: Call) -> int:
    vault = call.scope.vault_at(call.args.path) if call.args.path else call.scope.project_vault
    vault.create()
    written = templates.copy(call.args.template, vault.path)
    say(
        f"{vault.path}:",
        *(f"  {'created' if is_new else 'kept   '} {rel}" for rel, is_new in written.items()),
    )
    if vault not in call.scope.vaults:
        say(
            "To use it in this project: "
            f"{call.command('vaults', '--add', vault.path, '--project', '.')}"
        )
    return 0
