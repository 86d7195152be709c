"""The steps of the searches along straight lines."""
