"""What the hosts share of being set up. A hook imports none of it."""
