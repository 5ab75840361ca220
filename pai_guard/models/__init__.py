"""The one way to a language model. It needs the extra `models`, and the guard never imports it."""

SOCKET_VARIABLE = "PAI_GUARD_PI_MODELS"
"""Where Pi lends its models, while it waits for one of our commands."""
