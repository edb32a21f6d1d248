"""The ways of telling senses apart, by name."""

from ciyi.errors import CiyiError
from ciyi.methods.interface import Method

METHOD_NAMES = ("contextual",)


def method_class(name: str) -> type[Method]:
    if name == "contextual":
        from ciyi.methods.contextual import Contextual

        return Contextual
    raise CiyiError(f"There is no method “{name}”. Choose from {', '.join(METHOD_NAMES)}.")
