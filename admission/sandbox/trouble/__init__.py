"""Trouble that a user stages in a running sandbox from another terminal."""
