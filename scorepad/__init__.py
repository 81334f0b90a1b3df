"""The Spades companion for real tables."""
