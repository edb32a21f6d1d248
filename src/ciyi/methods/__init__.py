"""The ways of telling senses apart, by name."""

from ciyi.errors import CiyiError
from ciyi.tagging.method import Method

PAPER_METHOD_NAMES = ("cnn", "svm", "dbn", "bayes")
METHOD_NAMES = ("contextual", *PAPER_METHOD_NAMES)


def method_class(name: str) -> type[Method]:
    if name in PAPER_METHOD_NAMES:
        from ciyi.paper.method import PaperMethod

        return PaperMethod
    if name == "contextual":
        from ciyi.methods.contextual import Contextual

        return Contextual
    raise CiyiError(f"There is no method “{name}”. Choose from {', '.join(METHOD_NAMES)}.")
