"""A site for django-oscar's account pages. It runs in the app's own venv, and OSCAR_FOLDER holds its database."""
