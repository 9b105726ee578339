"""The live world of a hook or of `check`, a recorded session, and a staged example."""
