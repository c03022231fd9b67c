"""What differs between the kinds of job that Kueue serves. A kind is one module, listed in `registry`."""
