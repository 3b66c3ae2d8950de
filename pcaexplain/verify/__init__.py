"""Facts that check themselves."""
