"""Rules: what they are, and which govern."""
