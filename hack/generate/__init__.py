"""Makes the CRDs, roles, dashboards, alerts and reference pages from the code."""
