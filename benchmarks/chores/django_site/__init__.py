"""A small stockroom for Django's admin. It runs in the app's own venv, and STOCKROOM_FOLDER holds its database."""
