"""Immutable values for the hook path, which cannot afford `dataclasses`."""


class Frozen:
    """A subclass sets its attributes once, through `vars(self)`."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")
