"""Reading manifest files, for the commands that take them."""
