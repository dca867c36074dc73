"""A site for django-machina. It runs in the app's own venv, and MACHINA_FOLDER holds its database."""
