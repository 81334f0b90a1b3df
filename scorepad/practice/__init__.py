"""A person's game against bots: its deals, undo, hints and the guided first hand."""
