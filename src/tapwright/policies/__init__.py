"""Who chooses the next steps: a person, a routine, a skill, a model or the explorer."""
