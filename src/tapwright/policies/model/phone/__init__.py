"""Models that are trained to operate a phone: each sees a screenshot, and answers one action in its own form."""
