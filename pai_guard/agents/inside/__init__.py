"""What the guard adds inside an agent: slash commands, tools, the banner, the widget, Ralph and the budget.

All of it is advice. It has hooks of its own, which fail open, and it never lets a tool call through.
"""
