"""Tokens, the index and ranking."""
