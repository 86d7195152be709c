"""The template, style sheet and scripts that `page` puts into one file."""
