"""The fact graph: an append-only log in the governance vault, and a database derived from it."""

LOG_NAME = "_FACTS.jsonl"
SCOPES = ("solo", "shared")
