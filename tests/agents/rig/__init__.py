"""Real coding agents, a scripted model on loopback, and a terminal to look at them in."""
