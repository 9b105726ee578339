"""Writing decisions, scars and waivers: for a person or, under `authority`, for an agent."""
