"""When two spellings are one name."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def person(name: str) -> str:
    """The same for "ann" and "Ann ". Accents count: Rene and Renée may both be at the table."""
    plain = unicodedata.normalize("NFKC", name).replace("’", "'")
    return " ".join(plain.casefold().split())


@lru_cache(maxsize=4096)
def searchable(text: str) -> str:
    """Looser than `person`, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", person(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def search_words(query: str) -> list[str]:
    """Whoever types "Ann & Cy v Bo" means the names."""
    words = searchable(query).replace(",", " ").split()
    return [word for word in words if word not in ("&", "and", "v", "vs")] or words
