"""An attribute that is worked out when it is first read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Python 3.11's `cached_property` has one lock for all instances, so a slow request would hold up the others."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:  # Looked up on the class, as `inspect` does.
            raise AttributeError(self._compute.__name__)
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value
