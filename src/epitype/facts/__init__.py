"""The fact graph: an append-only log in the governance vault, and a database derived from it."""

LOG_NAME = "_FACTS.jsonl"
SCOPES = ("solo", "shared")


def pool_of(scope: str, agent: str) -> str:
    """Shared facts are one pool; each agent's solo facts are another."""
    return "shared" if scope == "shared" else f"solo/{agent}"


def clock_id(moment: float) -> int:
    """Microseconds: such ids grow with time, and a JavaScript number still holds them exactly."""
    return int(moment * 1_000_000)
