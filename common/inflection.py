"""The endings of Swedish nouns, for searching."""

SHORTEST_STEM = 3
ENDINGS = ("arna", "erna", "orna", "ar", "er", "or", "an", "en", "et", "a", "e")


def stem_of(word: str) -> str:
    """What all its forms begin with: "vätt" of "vätte" and "vättarnas"."""
    stems = (word.removesuffix(ending + case) for ending in ENDINGS for case in ("s", ""))
    return next((stem for stem in stems if SHORTEST_STEM <= len(stem) < len(word)), word)
