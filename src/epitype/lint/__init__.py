"""All that is wrong with a card, or between the cards of a vault."""
