"""What the engine raises when it is given something that cannot be."""


class SpadesError(ValueError):
    """A refusal in a player's words. `topic` names the rules page that explains it, if any."""

    def __init__(self, message: str, topic: str | None = None) -> None:
        super().__init__(message)
        self.topic = topic
