"""Playing the game: the deal, the bidding, the tricks, and on through hands to a winner."""
