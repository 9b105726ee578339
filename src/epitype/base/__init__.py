"""What every layer stands on: files, config, deadlines, secrets, and the start-up tricks."""
