"""The exam: behaviour questions, put to the real handlers in temporary vaults."""
