"""Results as text, JSON, CSV, pictures and pages. Rows and columns count from 1 here."""
