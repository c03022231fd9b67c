"""The DynamicSlice source. Nothing is imported here, as `protocol` needs `fleet` and `source` needs `protocol`."""
