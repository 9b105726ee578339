"""Reading prose: its sentences, and what each says about an option."""
