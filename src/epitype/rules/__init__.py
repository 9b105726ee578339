"""Rules: what they are, which govern, who may change them, and how they are recorded."""
