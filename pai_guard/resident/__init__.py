"""The resident process, which spares each call the guard's start-up, and the thin callers that reach it."""
