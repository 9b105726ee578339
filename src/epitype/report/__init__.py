"""The HTML report: one self-contained page, with no script and no network."""
