"""What several commands share. No command imports another."""
