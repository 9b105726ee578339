"""From instruction files and ready-made rules to proposals that a person can take."""
