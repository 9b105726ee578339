"""What the owner said, what an agent may change, and recording rules."""
