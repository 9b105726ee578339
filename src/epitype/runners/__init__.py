"""Test runners: what is a run of tests, how it ended, and how a project is tested."""
