"""For a model that is too small to write steps: code proposes a few whole moves, and the model picks one."""
