"""Stopping the controller and releasing idle capacity, before an uninstall."""
