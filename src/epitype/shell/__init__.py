"""Reading a shell command: what it runs, and what it does to files."""
