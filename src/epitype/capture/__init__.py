"""From a sentence typed in chat to a card that a person can promote."""
