"""Changing a home: every command makes a plan, which is printed or applied."""
