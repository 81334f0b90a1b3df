"""Learning the expert's weights by self-play. Nothing here is needed to play."""
