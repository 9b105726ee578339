"""`vaults`: list, add or remove vaults."""

from __future__ import annotations

from epitype.base.errors import EpitypeError
from epitype.cli.call import Call, Parser, add_dry_run, add_json, print_json, say
from epitype.cli.plans import carry_out
from epitype.installer import vault_list
from epitype.vault import vaults


def configure(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--resync", action="store_true", help="add new native vaults and drop missing ones"
    )
    action.add_argument(
        "--add", metavar="PATH", help="add a vault, user-wide unless --project is given"
    )
    action.add_argument(
        "--remove", metavar="PATH", help="take a vault off the list; its files stay"
    )
    parser.add_argument(
        "--project", metavar="DIR", help="with --add: apply it to this project only"
    )
    add_dry_run(parser)
    add_json(parser)


def run(call: Call) -> int:
    args, config = call.args, call.config
    if args.project and not args.add:
        raise EpitypeError("--project goes with --add PATH.")
    if args.add:
        return carry_out(call, vault_list.add(config, args.add, args.project))
    if args.remove:
        return carry_out(call, vault_list.remove(config, args.remove))
    if args.resync:
        return carry_out(call, vault_list.resync(config))
    here = {vault.path: vault for vault in call.scope.vaults}
    listed = {
        **here,
        **{vault.path: vault for vault in vaults.known(config) if vault.path not in here},
    }
    rows = [
        {"path": path, "role": vault.role, "applies_here": path in here, "exists": vault.exists}
        for path, vault in listed.items()
    ]
    if args.json:
        print_json(rows)
    else:
        say(
            *(
                (
                    f"{'*' if path in here else ' '} "
                    f"{vault.role:<11}{path}{'' if vault.exists else ' (does not exist)'}"
                )
                for path, vault in listed.items()
            )
        )
        say("* applies here")
    return 0
