"""Getting one set of nodes, whether for a new job or a running one."""
