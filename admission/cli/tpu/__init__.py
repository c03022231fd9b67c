"""What `flexkeeper tpu` prints: descriptions of slices, and JobSets for them."""
