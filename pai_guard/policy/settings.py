"""The settings that a rule file can hold. To add one, add a row here and one in docs/rules.md."""

from typing import NamedTuple

from pai_guard.policy.nodes import Node

Value = bool | str


class Choice(NamedTuple):
    """One value; the last layer that sets it wins."""

    default: Value
    looser: Value | None
    """The value that protects less, if one does."""
    words: tuple[str, ...] = ()
    """With none, it is true or false."""

    def read(self, name: str, node: Node) -> Value:
        return node.choice(name, self.words) if self.words else node.boolean(name)


class Entries(NamedTuple):
    """A list that every layer adds to, in order. An entry that starts with `!` is an exception."""

    adding_loosens: bool


SETTINGS: dict[str, Choice | Entries] = {
    "mode": Choice("enforce", looser="observe", words=("enforce", "observe")),
    "server": Choice(True, looser=None),
    "sandbox": Choice(False, looser=False),
    "sandboxWritable": Entries(adding_loosens=True),
    "recoverable": Choice(False, looser=True),
    "protectedBranches": Entries(adding_loosens=False),
    "commitExceptions": Entries(adding_loosens=True),
    "phaseGate": Choice(False, looser=False),
}
