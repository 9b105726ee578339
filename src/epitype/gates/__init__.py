"""The one judge, the worlds in which it judges, and the log of its verdicts."""
