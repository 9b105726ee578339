"""What the agents did with the rules in past sessions."""
