"""The types of a rule's fields: globs, texts, commands, a number and a switch."""
