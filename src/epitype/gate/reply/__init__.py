"""Reading what a reply, or a prompt, says about a settled decision."""
