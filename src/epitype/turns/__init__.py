"""What a check is shown of a turn, and the world that answers what its steps do not show."""
