"""From files to findings: what `flexkeeper lint` does around the preflight rules."""
