"""Known shapes of task, done with no model and checked on the screen. They know no app by name."""
