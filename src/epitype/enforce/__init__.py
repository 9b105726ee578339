"""The hosts' own rules, and where each rule is enforced."""
