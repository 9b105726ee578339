"""Judging a change, a command or a turn by the rules, and the log of what was judged."""
