"""The plain data that passes between the layers."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]
Ranges = tuple[tuple[int, int], ...]  # starts and ends in a text

NOT_THE_WORD = "-"  # the sense of a span that only looks like the word


@dataclass(frozen=True, slots=True)
class Sense:
    """One row of a lexicon. Each example has the word marked with 【】."""

    word: str
    sense: str
    gloss: str = ""
    pos: str = ""
    pinyin: str = ""
    en: str = ""
    share: float | None = None
    examples: tuple[str, ...] = ()
    splits: str = ""  # where a separable word comes apart: 吃/醋
    traditional: str = ""  # this sense's spellings, where the word's senses differ in them


class Placed:
    """For a record that has a `start`, an `end`, and `parts` if it is a split word."""

    __slots__ = ()

    @property
    def ranges(self: Any) -> Ranges:
        return self.parts or ((self.start, self.end),)


class PlacedInText(Placed):
    """For one that also has the `text` that those count into."""

    __slots__ = ()

    @property
    def word(self: Any) -> str:
        return "".join(self.text[start:end] for start, end in self.ranges)


@dataclass(frozen=True, slots=True)
class Instance(PlacedInText):
    """One use of a word, `text[start:end]`, with its acceptable senses if it is labelled."""

    text: str
    start: int
    end: int
    id: str = ""
    senses: tuple[str, ...] = ()
    place: str = ""  # where it was read, for messages
    parts: Ranges = ()  # of a split word, which then runs from `start` to `end` with gaps
    key_name: tuple[str, str] | None = None  # its lexelt and id, as a Senseval key gives them


@dataclass(slots=True)
class Dataset:
    """All that some files hold: senses from lexicons, instances, and readings by word."""

    senses: list[Sense] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """All that a model knows of one word."""

    senses: tuple[Sense, ...]
    label_counts: tuple[int, ...]  # labelled sentences for each sense; the sentences aren't kept
    head: Weights = field(default_factory=dict)  # empty for a word with one sense
    sharpness: float = 1.0  # multiplies the head's scores, to calibrate them
    corrections: dict[str, str] = field(default_factory=dict)  # a use's digest -> its sense

    @property
    def word(self) -> str:
        return self.senses[0].word

    @cached_property
    def has_spellings(self) -> bool:
        """Whether traditional script tells some of its senses apart."""
        return any(sense.traditional for sense in self.senses)

    @property
    def commonest(self) -> Sense:
        """The sense with the largest share, else with the most labels, else the first."""
        pairs = zip(self.senses, self.label_counts, strict=True)
        return max(pairs, key=lambda pair: (pair[0].share or 0, pair[1]))[0]


class Choice(NamedTuple):
    sense: Sense
    probability: float


class DictionaryEntry(NamedTuple):
    """One entry of the dictionary, made fit to read."""

    word: str
    traditional: str
    pinyin: str
    meanings: tuple[str, ...]
    classifiers: tuple[str, ...] = ()
    is_name: bool = False


class Meaning(NamedTuple):
    """What is said of a word where it stands."""

    pinyin: str | None = None
    en: str | None = None
    source: str | None = None  # lexicon or dictionary
    pos: str | None = None


class Phrase(NamedTuple):
    """A dictionary phrase that several words make up."""

    word: str
    start: int
    end: int
    pinyin: str
    en: str


class Word(NamedTuple):
    """A word in a text, with its senses from the likeliest down; none outside the lexicon."""

    start: int
    end: int
    text: str  # as it was written
    word: str  # as the model lists it
    ranking: tuple[Choice, ...] = ()  # the probabilities take for granted that it is this word
    distance: float = 0.0  # from the nearest sense's examples: 1 to 3 is usual; 0 if unknown
    meaning: Meaning = Meaning()
    standing: float = 1.0  # the probability that it is this word: that the cut is right
    within: Phrase | None = None
    parts: Ranges = ()  # of a split word, each of which is a `Word` at its own place

    @property
    def sense(self) -> str | None:
        return self.ranking[0].sense.sense if self.ranking else None

    @property
    def confidence(self) -> float | None:
        """The probability that both the cut and the sense are right."""
        return round(self.ranking[0].probability * self.standing, 6) if self.ranking else None

    @property
    def gloss(self) -> str | None:
        return self.ranking[0].sense.gloss if self.ranking else None

    @property
    def pinyin(self) -> str | None:
        return self.meaning.pinyin

    @property
    def en(self) -> str | None:
        return self.meaning.en

    @property
    def source(self) -> str | None:
        return self.meaning.source

    @property
    def pos(self) -> str | None:
        return self.meaning.pos

    @property
    def is_later_part(self) -> bool:
        """Whether a count should pass over it, having had the same split word's first part."""
        return bool(self.parts) and self.start != self.parts[0][0]
