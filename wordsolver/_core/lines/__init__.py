"""Words along straight lines."""
