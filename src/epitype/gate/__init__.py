"""Decisions and scars, and the gates that enforce them."""
