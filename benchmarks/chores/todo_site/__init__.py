"""A site for django-todo. It runs in the app's own venv, and TODO_FOLDER holds its database."""
