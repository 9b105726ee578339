"""Telling a use of a rejected option from a mention, in files and in shell commands."""
