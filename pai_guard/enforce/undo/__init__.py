"""Saving what a call would destroy, and bringing it back."""
