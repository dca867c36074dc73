"""Holds a model's work against the task. The task's values are fixed before any step, and the model cannot drop one."""
