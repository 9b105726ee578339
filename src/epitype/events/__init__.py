"""The hook handlers. They know no host: an `Event` comes in and a `Verdict` goes out."""
