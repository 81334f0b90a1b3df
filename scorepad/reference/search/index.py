"""Ranking the topics with SQLite's FTS5.

The content is indexed at three grains, and their BM25 scores are blended: a whole topic knows its
vocabulary, one answer knows which words go together, and one phrasing catches a near quotation.
"""

import re
import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from scorepad.reference.search.spelling import Speller
from scorepad.reference.search.wording import Vocabulary, hints, split, terms
from scorepad.reference.topics import Answer, Topic, topics

# For each grain: its share of the blend, and the weights of its questions and its prose.
GRAINS = {"topic": (1.0, 0.4, 0.1), "answer": (0.6, 0.8, 0.2), "phrasing": (0.4, 1.0, 0.0)}
PAIR_WEIGHT = 0.4
WORTH_SHOWING = 0.35
"""A result's score, as a share of the best one's."""
MOST_WORDS = 60


class Index:
    def __init__(self, indexed: Iterable[Topic]) -> None:
        self._vocabulary = Vocabulary()
        self._answers = [(topic, answer) for topic in indexed for answer in topic.answers]
        self._seen: Counter[str] = Counter(self._vocabulary.ignored | self._vocabulary.other_games)
        self._seen.update(word for phrase in self._vocabulary.same for word in phrase)
        self._phrasings: set[tuple[str, ...]] = set()
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._owners: dict[str, list[int]] = {}
        self._fill()
        self._speller = Speller(self._seen)

    def close(self) -> None:
        self._db.close()

    def find(self, question: str) -> list[tuple[Topic, Answer]]:
        with self._lock:
            typed = split(question)[:MOST_WORDS]
            spelt, mended = self._spelt(typed, unfinished=question[-1:].isalpha())
            words = self._vocabulary.reduce(spelt)
            if not self._is_ours(words, mended):
                return []
            scores = {grain: self._scores(grain, words) for grain in GRAINS}

        best: dict[str, tuple[float, int]] = {}
        for number, (topic, _) in enumerate(self._answers):
            own = sum(scores[grain].get(number, 0) for grain in ("answer", "phrasing"))
            if own > best.get(topic.key, (0, 0))[0]:
                best[topic.key] = (own, number)
        whole = {self._answers[number][0].key: s for number, s in scores["topic"].items()}
        ranked = sorted(((own + whole.get(key, 0), n) for key, (own, n) in best.items()))[::-1]
        return [self._answers[n] for score, n in ranked if score >= WORTH_SHOWING * ranked[0][0]]

    def _fill(self) -> None:
        rows: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
        for number, (topic, answer) in enumerate(self._answers):
            titles = [topic.title] if answer is topic.ruling else []
            asked = [
                self._read(line) for line in (*titles, answer.question, *answer.asked.splitlines())
            ]
            text = self._read(answer.text, asked=False)
            # A mark between phrasings, so that no pair of words spans two of them.
            together = " zz ".join(asked)
            rows["phrasing"] += [(number, line, "") for line in asked]
            rows["answer"].append((number, together, text))
            if titles:
                rows["topic"].append((number, "", self._read(topic.elsewhere, asked=False)))
            first, questions, prose = rows["topic"][-1]
            rows["topic"][-1] = (first, f"{questions} zz {together}", f"{prose} zz {text}")
        for grain, own in rows.items():
            self._db.execute(f"CREATE VIRTUAL TABLE {grain} USING fts5(a, b, tokenize=porter)")
            self._db.executemany(f"INSERT INTO {grain} VALUES (?, ?)", (row[1:] for row in own))
            self._owners[grain] = [row[0] for row in own]
        self._db.commit()

    def _read(self, prose: str, asked: bool = True) -> str:
        typed = split(re.sub(r"\{[{%].*?[%}]\}", " ", prose, flags=re.DOTALL))
        self._seen.update(typed)
        words = self._vocabulary.reduce(typed)
        if asked:
            self._phrasings.add(tuple(words))
        return " ".join(terms(words) + (hints(words) if asked else []))

    def _spelt(self, typed: Sequence[str], unfinished: bool) -> tuple[list[str], set[str]]:
        """The words as they were meant, and which of them are guesses."""
        spelt: list[str] = []
        guessed: list[str] = []
        for place, word in enumerate(typed, 1):
            meant: list[str] = []
            if not self._is_known(word):
                if unfinished and place == len(typed) and len(word) > 1:
                    meant = list(filter(None, [self._speller.completed(word)]))
                meant = meant or self._speller.mended(word)
            spelt += meant or [word]
            guessed += meant
        return spelt, set(self._vocabulary.reduce(guessed))

    def _is_known(self, word: str) -> bool:
        """In the content, perhaps with another ending."""
        found = "SELECT 1 FROM topic WHERE topic MATCH ? LIMIT 1"
        return word in self._seen or bool(self._db.execute(found, [f'"{word}"']).fetchone())

    def _is_ours(self, words: Sequence[str], guessed: set[str]) -> bool:
        """Whether this is a question about Spades at all."""
        vocabulary, said = self._vocabulary, set(words)
        if said & vocabulary.other_games and "spade" not in said:
            return False
        if not said:
            return False
        if (said - guessed) & vocabulary.telling or tuple(words) in self._phrasings:
            return True
        meaty = {word for word in said - vocabulary.plain if not word.isdecimal()}
        strange = sum(not self._is_known(word) for word in meaty)
        signs = len(said & vocabulary.suggestive) + 2 * len(said & vocabulary.telling)
        signs += len(hints(words))
        if signs:
            return signs > strange or len(meaty) >= 4 * strange
        return not strange and self._echoes(words)

    def _echoes(self, words: Sequence[str]) -> bool:
        """With no word of the game in it, a question must mostly repeat one answer's wording."""
        plain = self._vocabulary.plain
        wanted = {word for word in terms(words) if word not in plain} or set(words)
        found = "SELECT rowid FROM answer WHERE a MATCH ?"
        shared = Counter(row for w in wanted for row in self._db.execute(found, [f'"{w}"']))
        return max(shared.values(), default=0) > len(wanted) / 2

    def _scores(self, grain: str, words: Sequence[str]) -> dict[int, float]:
        """Each answer's best row, as a share of the best of all."""
        share, *columns = GRAINS[grain]
        singles = terms(words) + hints(words)
        pairs = [" ".join(pair) for pair in pairwise(terms(words))]
        rows: dict[int, float] = defaultdict(float)
        for phrases, weight in ((singles, 1), (pairs, PAIR_WEIGHT)):
            if match := " OR ".join(f'"{phrase}"' for phrase in dict.fromkeys(phrases)):
                ranked = f"SELECT rowid, -bm25({grain}, ?, ?) FROM {grain} WHERE {grain} MATCH ?"
                for row, score in self._db.execute(ranked, [*columns, match]):
                    rows[row] += weight * score
        top = max(rows.values(), default=0) or 1
        owners = self._owners[grain]
        return {
            owners[row - 1]: share * rows[row] / top for row in sorted(rows, key=rows.__getitem__)
        }


@cache
def index() -> Index:
    return Index(topics().values())
