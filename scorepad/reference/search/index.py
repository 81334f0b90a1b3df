"""Ranking the topics with SQLite's FTS5.

The content is indexed at three grains, and their BM25 scores are blended: a whole topic knows its
vocabulary, one answer knows which words go together, and one phrasing catches a near quotation.
"""

import math
import re
import sqlite3
import threading
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

from scorepad.reference.search.spelling import Speller
from scorepad.reference.search.wording import THE_GAME, UNTYPABLE, Vocabulary, hints, split, terms
from scorepad.reference.topics import Answer, Topic, topics

# For each grain: its share of the blend, and the weight of each time that a word occurs.
GRAINS = {"topic": (1.0, 0.2), "answer": (0.2, 0.8), "phrasing": (0.4, 1.0)}
PLAIN_WEIGHT = 0.5
PAIR_WEIGHT = 0.2
QUOTED = 0.4
"""For the very words of one phrasing."""
RULING_FIRST = 1.15
"""In a near thing between a topic's ruling and a finer point, the ruling is the safer answer."""
WORTH_SHOWING = 0.45
"""A result's score, as a share of the best one's."""
MOST_WORDS = 60
STORY = 25
"""In a question of more words, the plain ones take most of the time and tell nothing."""
SURE_LENGTH = 6
"""A mended word this long is unlikely to have been some other word."""


class Index:
    def __init__(self, indexed: Iterable[Topic]) -> None:
        self._vocabulary = Vocabulary()
        self._answers = [(topic, answer) for topic in indexed for answer in topic.answers]
        self._seen: Counter[str] = Counter(self._vocabulary.words)
        self._phrasings: dict[tuple[str, ...], set[int]] = {}
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._owners: dict[str, list[int]] = {}
        self._fill()
        self._speller = Speller(self._seen)

    def find(self, question: str) -> list[tuple[Topic, Answer]]:
        with self._lock:
            typed = split(question)[:MOST_WORDS]
            spelt, doubtful = self._spelt(typed, unfinished=question[-1:].isalpha())
            words = self._vocabulary.reduce(spelt)
            if not words or not self._is_ours(words, doubtful):
                return []
            phrases = self._weighted(words)
            scores = {grain: self._scores(grain, phrases) for grain in GRAINS}

        quoted = self._phrasings.get(tuple(words), ())
        fits: dict[str, dict[int, float]] = defaultdict(dict)
        for number, score in scores["answer"].items():
            own = score + scores["phrasing"].get(number, 0) + QUOTED * (number in quoted)
            fits[self._answers[number][0].key][number] = own
        whole = {self._answers[number][0].key: s for number, s in scores["topic"].items()}
        totals = {key: whole[key] + max(own.values()) for key, own in fits.items()}
        least = WORTH_SHOWING * max(totals.values(), default=0)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        return [self._best_answer(fits[key]) for key in ranked if totals[key] >= least]

    def _best_answer(self, fits: Mapping[int, float]) -> tuple[Topic, Answer]:
        def merit(number: int) -> float:
            topic, answer = self._answers[number]
            return fits[number] * (RULING_FIRST if answer is topic.ruling else 1)

        return self._answers[max(fits, key=merit)]

    def _fill(self) -> None:
        """Each row is the number of its (first) answer, its questions and its prose."""
        rows: dict[str, list[tuple[int, list[str], list[str]]]] = defaultdict(list)
        for number, (topic, answer) in enumerate(self._answers):
            lines = [answer.question, *answer.asked.splitlines()]
            if answer is topic.ruling:
                lines.append(topic.title)
                rows["topic"].append((number, [], terms(self._read(topic.elsewhere))))
            asked, prose = [], terms(self._read(answer.text))
            for words in map(self._read, lines):
                self._phrasings.setdefault(tuple(words), set()).add(number)
                rows["phrasing"].append((number, terms(words) + hints(words), []))
                # So that no pair of words spans two phrasings.
                asked += [*rows["phrasing"][-1][1], UNTYPABLE]
            rows["answer"].append((number, asked, prose))
            rows["topic"][-1][1].extend(asked)
            rows["topic"][-1][2].extend([UNTYPABLE, *prose])
        for grain, own in rows.items():
            self._owners[grain] = [number for number, _, _ in own]
            self._db.execute(
                f"CREATE VIRTUAL TABLE {grain} USING fts5(asked,prose,tokenize=porter)"
            )
            texts = ((" ".join(asked), " ".join(prose)) for _, asked, prose in own)
            self._db.executemany(f"INSERT INTO {grain} VALUES (?, ?)", texts)
        self._db.commit()

    def _read(self, prose: str) -> list[str]:
        typed = split(re.sub(r"\{[{%].*?[%}]\}", " ", prose, flags=re.DOTALL))
        self._seen.update(typed)
        return self._vocabulary.reduce(typed)

    def _spelt(self, typed: Sequence[str], unfinished: bool) -> tuple[list[str], set[str]]:
        """The words as they were meant, and which are doubtful: a short word is near many."""
        if unfinished and len(typed) == 1 and (first := self._first_word(typed[0])):
            return [first], set()
        spelt: list[str] = []
        doubtful: list[str] = []
        for place, word in enumerate(typed, 1):
            meant: list[str] = []
            if not self._is_known(word):
                whole = unfinished and place == len(typed) and self._speller.completed(word)
                meant = [whole] if whole else self._speller.mended(word)
            spelt += meant or [word]
            doubtful += meant if len(word) < SURE_LENGTH else []
        return spelt, set(self._vocabulary.reduce(doubtful))

    def _first_word(self, start: str) -> str | None:
        """What someone is beginning to type. "Sand" is known only as half of "sand bag"."""
        is_whole = self._seen[start] > 1 or (start,) in self._vocabulary.same
        return None if is_whole else self._speller.completed(start)

    def _is_known(self, word: str) -> bool:
        """In the content, perhaps with another ending."""
        found = "SELECT 1 FROM topic WHERE topic MATCH ? LIMIT 1"
        return word in self._seen or bool(self._db.execute(found, [f'"{word}"']).fetchone())

    def _is_ours(self, words: Sequence[str], doubtful: set[str]) -> bool:
        """Whether this is a question about Spades at all."""
        vocabulary, said = self._vocabulary, set(words)
        if said & vocabulary.other_games and not said & {"spade", THE_GAME}:
            return False
        if (said - doubtful) & vocabulary.telling:
            return True
        if said & vocabulary.other_matters:
            return False
        signs = said & (vocabulary.telling | vocabulary.suggestive)
        meaty = {word for word in said - vocabulary.plain if not word.isdecimal()}
        if tuple(words) in self._phrasings and (meaty or len(words) > 1):
            return True
        strange = sum(0.5 if w in doubtful else not self._is_known(w) for w in meaty - signs)
        evidence = len(signs) + len(hints(words))
        if evidence > strange:
            return True
        familiar = len(meaty) >= 3 * strange
        return familiar and (evidence > 0 or self._echoes(words))

    def _echoes(self, words: Sequence[str]) -> bool:
        """With no word of the game in it, a question must mostly repeat one answer's wording."""
        plain = self._vocabulary.plain
        wanted = {word for word in terms(words) if word not in plain}
        found = "SELECT rowid FROM answer WHERE asked MATCH ?"
        shared = Counter(row for w in wanted for row in self._db.execute(found, [f'"{w}"']))
        return max(shared.values(), default=0) > len(wanted) / 2

    def _weighted(self, words: Sequence[str]) -> dict[str, float]:
        """Every word, hint and pair of neighbouring words to look for."""
        plain, singles = self._vocabulary.plain, terms(words)
        sought = [w for w in singles + hints(words) if w not in plain or len(singles) <= STORY]
        weights = {word: PLAIN_WEIGHT if word in plain else 1 for word in sought}
        return weights | {" ".join(pair): PAIR_WEIGHT for pair in pairwise(singles)}

    def _scores(self, grain: str, phrases: Mapping[str, float]) -> dict[int, float]:
        """Each answer's best row, as a share of the best of all."""
        (share, weight), owners = GRAINS[grain], self._owners[grain]
        ranked = f"SELECT rowid, -bm25({grain}, ?, ?) FROM {grain} WHERE {grain} MATCH ?"
        rows: dict[int, float] = defaultdict(float)
        for phrase, worth in phrases.items():
            found = self._db.execute(ranked, [weight, weight, f'"{phrase}"']).fetchall()
            # Most topics mention "bid" or "nil", so BM25 would think those words worthless.
            # Between whole topics, how often a word is used says more than how rare it is.
            scale = worth / rarity(len(found), len(owners)) if grain == "topic" else worth
            for row, score in found:
                rows[row] += scale * score
        top = max(rows.values(), default=0) or 1
        best_last = sorted(rows, key=rows.__getitem__)
        return {owners[row - 1]: share * rows[row] / top for row in best_last}


def rarity(matches: int, rows: int) -> float:
    """The factor that FTS5's bm25() gives a phrase found in this many rows."""
    return max(math.log((rows - matches + 0.5) / (matches + 0.5)), 1e-6)


@cache
def index() -> Index:
    return Index(topics().values())
