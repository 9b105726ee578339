"""Showing or applying a plan, for the commands that change a home."""

from epitype.cli.call import Call, say
from epitype.hosts.setup.plan import Plan


def carry_out(call: Call, plan: Plan) -> int:
    if not plan.steps:
        say("Nothing to change.")
    elif call.args.dry_run:
        say(
            *(f"  {step.description}" for step in plan.steps),
            "That was a dry run; nothing was changed.",
        )
    else:
        plan.apply(lambda description: say(f"  {description}"))
    say(*dict.fromkeys(plan.notes))
    return 0
