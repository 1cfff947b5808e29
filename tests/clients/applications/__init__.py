"""A module for each application, in the form of `Application` in clients.py."""
