"""The one way to a language model. It needs the extra `models`, and the guard never imports it."""
