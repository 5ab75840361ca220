"""Judge what a command would do before a coding agent runs it."""

# Every hook imports this package first, so it imports nothing until a name is asked for: not even `typing`.
TYPE_CHECKING = False

__all__ = ["ConfigError", "Finding", "GuardError", "Level", "Verdict", "check", "check_file"]

if TYPE_CHECKING:
    from pai_guard.api import ConfigError, Finding, GuardError, Level, Verdict, check, check_file
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pai_guard import api

        return getattr(api, name)
