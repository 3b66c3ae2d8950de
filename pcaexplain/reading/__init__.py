"""Users' text and files, read into problems."""
