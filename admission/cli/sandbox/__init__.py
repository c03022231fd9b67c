"""Starting a sandbox, and staging trouble in one that runs."""
