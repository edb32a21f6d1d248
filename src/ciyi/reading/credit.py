"""What an exported file says of where its meanings came from."""

from ciyi.formats.aligned import inert
from ciyi.lexicon.dictionary import CREDIT, default_dictionary
from ciyi.model import Model


def credit_of(model: Model) -> str:
    if model.dictionary.path == default_dictionary().path:
        return CREDIT
    name = inert(model.dictionary.path.name).replace("\n", " ")
    return (
        f"Dictionary meanings are from {name}. "
        "Any that it takes from CC-CEDICT (cc-cedict.org) are under CC BY-SA 4.0."
    )
