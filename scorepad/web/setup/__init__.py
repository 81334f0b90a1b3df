"""Starting a game, and changing its names and rules."""
