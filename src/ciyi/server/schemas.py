"""The API's requests and responses."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ciyi import limits

_Text = Annotated[str, Field(max_length=limits.REQUEST_CHARACTERS)]
_Word = Annotated[str, Field(max_length=limits.WORD_CHARACTERS)]
# JSON Schema counts 3.0 as an integer, and strict validation wouldn't.
_Whole = BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)
_Offset = Annotated[int, Field(ge=0), _Whole]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)  # a misspelt option is an error


class TagRequest(_Request):
    text: _Text = Field(examples=["他还没还钱。"])
    words: Annotated[list[_Word], Field(max_length=10_000)] | None = Field(
        None, description="Tag only these words."
    )
    all: bool = Field(False, description="List every word, with its reading and meaning.")
    min_confidence: float = Field(0, ge=0, le=1)
    ranking: bool = Field(False, description="Add each word's senses, from the likeliest down.")


class PinyinRequest(_Request):
    text: _Text = Field(examples=["他还没还钱。"])
    style: Literal["marks", "numbers", "zhuyin"] = "marks"
    sandhi: bool = Field(False, description="Give tones as they are spoken.")


class ReadRequest(_Request):
    text: _Text = Field(examples=["他还没还钱。"])


class Card(_Request):
    word: _Word
    written: _Word | None = Field(None, description="The spelling to show, if it is another.")
    sense: _Text | None = None
    pinyin: _Text | None = None
    en: _Text | None = None
    gloss: _Text | None = None
    example: _Text | None = None


class DeckRequest(_Request):
    cards: list[Card] = Field(max_length=10_000)


class InstanceRequest(_Request):
    """The target is given by a 【】 mark, by start and end, or by a word that occurs once."""

    text: _Text = Field(examples=["他还没【还】钱。"])
    id: _Word | None = None
    word: _Word | None = None
    start: _Offset | None = None
    end: _Offset | None = None


class PredictRequest(_Request):
    instances: list[InstanceRequest]


class RankedSense(BaseModel):
    sense: str
    probability: float


class RankedReading(RankedSense):
    pinyin: str


class Phrase(BaseModel):
    word: str
    start: int
    end: int
    pinyin: str
    en: str


class TaggedWord(BaseModel):
    start: int = Field(description="In code points from the start of the line.")
    end: int
    text: str
    word: str
    sense: str | None
    pinyin: str | None
    gloss: str | None
    en: str | None
    confidence: float | None
    source: Literal["lexicon", "dictionary"] | None = Field(description="Of its meaning.")
    pos: str | None
    within: Phrase | None = Field(None, description="Only inside a phrase of the dictionary's.")
    parts: list[tuple[int, int]] = Field(
        [], description="Only for a split word: each part's place."
    )
    ranking: list[RankedReading] = Field([], description="Only if asked for.")


class TaggedLine(BaseModel):
    line: int
    text: str
    words: list[TaggedWord]


class PassageWord(TaggedWord):
    hard: list[Literal["rare", "split", "unsure", "unusual-reading", "unusual-sense"]]
    part_readings: dict[str, str] | None = None  # this part's share of each reading of the whole


class PassageLine(BaseModel):
    line: int
    text: str
    words: list[PassageWord]


class ReadLine(BaseModel):
    line: int
    text: str
    syllables: list[str | None] = Field(description="One for each code point; null if not Han.")


class DictionaryEntry(BaseModel):
    word: str
    traditional: str
    pinyin: str
    meanings: list[str]
    classifiers: list[str]
    is_name: bool


class LookUp(BaseModel):
    entries: list[DictionaryEntry]
    credit: str = Field(description="Show it wherever the entries are shown.")


class Prediction(BaseModel):
    id: str
    word: str
    sense: str | None
    confidence: float | None
    ranking: list[RankedSense]


class Health(BaseModel):
    status: str
    words: int


class Problem(BaseModel):
    detail: str = Field(description="The cause, and the mend.")
