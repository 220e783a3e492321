"""What a Swedish or English word may be the plural of."""

_ENDINGS = ("s", ""), ("es", ""), ("ar", ""), ("ar", "e"), ("er", ""), ("or", "a"), ("r", ""), ("n", "")


def singulars(word: str) -> list[str]:
    """The word itself comes first."""
    return [word, *(word.removesuffix(ending) + stem for ending, stem in _ENDINGS if word.endswith(ending))]
