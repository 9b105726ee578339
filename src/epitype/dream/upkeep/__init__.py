"""Maintenance by hand: views, the core block, aliases, dates, to-dos and new vaults."""
