"""Goals, the loop, ratings and Ralph."""
