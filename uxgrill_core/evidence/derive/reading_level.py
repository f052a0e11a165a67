"""The Flesch-Kincaid grade of a page's prose."""

import re

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive.tree import Tree, TreeElement
from uxgrill_core.evidence.records.persona_checks import ReadingLevel

HIGHEST_GRADE = 10
_TAGS = frozenset({"h1", "h2", "h3", "h4", "p", "li", "label", "figcaption"})
_LEAST_LENGTH = 10
_LEAST_WORDS = 10
_SAMPLES, _SAMPLE_LENGTH = 3, 100


def reading_level(tree: Tree) -> ReadingLevel:
    # A paragraph inside a list item is counted once, as a paragraph.
    texts = (element.text_without(_is_apart) for element in tree.visible if element.tag in _TAGS)
    sentences = [
        sentence
        for text in texts
        if len(text) >= _LEAST_LENGTH
        for sentence in re.split(r"(?<=[.!?])\s+", text)
        if _words(sentence)
    ]
    words = [word for sentence in sentences for word in _words(sentence)]
    per_sentence = len(words) / len(sentences) if sentences else 0
    grade = None
    if len(words) >= _LEAST_WORDS and _is_english(tree.layout.lang, words):
        grade = short_number(0.39 * per_sentence + 11.8 * sum(map(_syllables, words)) / len(words) - 15.59, 1)
    return ReadingLevel(
        grade_level=grade,
        total_words=len(words),
        total_sentences=len(sentences),
        avg_words_per_sentence=short_number(per_sentence, 1),
        passed=grade is not None and grade <= HIGHEST_GRADE,
        sample=tuple(sentence[:_SAMPLE_LENGTH] for sentence in sentences[:_SAMPLES]),
        insufficient=len(words) < _LEAST_WORDS,
    )


def _is_apart(element: TreeElement) -> bool:
    return element.tag in _TAGS or element.tag == "pre"


def _words(sentence: str) -> list[str]:
    return [word for word in sentence.split() if any(map(str.isalnum, word))]


def _is_english(lang: str | None, words: list[str]) -> bool:
    """A page that names no language is taken for English, unless its letters say otherwise."""
    if lang:
        return re.match(r"eng?($|[-_])", lang, re.IGNORECASE) is not None
    letters = [letter for word in words for letter in word if letter.isalpha()]
    return sum(map(str.isascii, letters)) >= 0.98 * len(letters)


def _syllables(word: str) -> int:
    letters = re.sub("[^a-z]", "", word.lower())
    return max(len(re.findall("[aeiouy]+", letters)) - letters.endswith("e"), 1)
