"""What makes a word hard where it stands, so that the reader page marks little else."""

from ciyi.model import Model
from ciyi.reading.level import Level
from ciyi.records import Word

_RARE_PAST = 5000  # a rank
_BASIC_TO = 150  # a rank: the senses of 的 and 了 are grammar, which a mark doesn't teach
_UNUSUAL_READING, _UNUSUAL_SENSE = 15, 10  # percentages of the word's uses
_UNSURE_BELOW, _SURE_FROM = 0.5, 0.8


class Difficulty:
    def __init__(self, model: Model) -> None:
        self._model, self._level = model, Level(model, _RARE_PAST)

    def of(self, word: Word) -> list[str]:
        is_rare = word.pos != "NUM" and self._level.needs_help(word)
        found = {"rare": is_rare, "split": bool(word.parts)}
        if word.ranking and word.confidence is not None:
            senses = [choice.sense for choice in word.ranking]
            here, is_basic = senses[0], (self._model.rank(word.word) or _RARE_PAST) <= _BASIC_TO
            found["unsure"] = not is_basic and word.confidence < _UNSURE_BELOW
            if here.share is not None:
                read_so = sum(one.share or 0 for one in senses if one.pinyin == here.pinyin)
                found["unusual-reading"] = read_so < _UNUSUAL_READING and (
                    not is_basic or word.confidence >= _SURE_FROM
                )
                found["unusual-sense"] = not is_basic and here.share < _UNUSUAL_SENSE
        return [name for name, holds in found.items() if holds]
