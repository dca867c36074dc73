"""A site for django-helpdesk. It runs in the app's own venv, and HELPDESK_FOLDER holds its database."""
