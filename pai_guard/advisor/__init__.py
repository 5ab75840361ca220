"""Second opinions on request, a watcher that needs no model, and the closeout record."""
