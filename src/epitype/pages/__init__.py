"""Versioned pages about the person, their topics, areas and people."""
