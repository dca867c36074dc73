"""Seeded runs with faults injected, judged by the state of the apps."""
