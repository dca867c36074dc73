"""Performs one step: resolve it on the live screen, guard it, record the intent, act, settle, record the outcome."""
