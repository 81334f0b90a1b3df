"""Finding the answer to a question as people really put it."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorepad.engine import Game, SpadesError
from scorepad.reference.prose import Voice
from scorepad.reference.search.index import index
from scorepad.reference.topics import Answer, Topic

LONGEST_QUESTION = 1000
MOST_RESULTS = 5


@dataclass(frozen=True)
class Result:
    topic: str
    title: str
    question: str
    """The question, within the topic, that `answer` answers."""
    answer: str
    anchor: str | None
    """Where it is on the topic's page; None for the ruling at the top."""


def search(question: str, game: Game) -> list[Result]:
    """The best answer from each topic that fits, best first, in this game's rules."""
    if len(question) > LONGEST_QUESTION:
        raise SpadesError(
            f"The question has {len(question)} characters. Shorten it to {LONGEST_QUESTION}."
        )
    return [_result(*found, Voice(game)) for found in index().find(question)[:MOST_RESULTS]]


def rulings(topics: Iterable[Topic], game: Game) -> list[Result]:
    """What each topic opens with, in the form of a result."""
    return [_result(topic, topic.ruling, Voice(game)) for topic in topics]


def _result(topic: Topic, answer: Answer, voice: Voice) -> Result:
    return Result(
        topic.key,
        voice.say(topic.title),
        voice.say(answer.question, answer.verbatim),
        voice.say(answer.text, answer.verbatim),
        None if answer is topic.ruling else answer.anchor,
    )
