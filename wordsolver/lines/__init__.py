"""Word search: words along straight lines."""
