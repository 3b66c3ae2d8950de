"""Prose look-up and the writers of each format."""
