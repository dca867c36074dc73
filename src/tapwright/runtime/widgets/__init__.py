"""The controls that hold a value. Each module can `locate` its kind by a selector, and read and set its value."""
