"""The app's page, styles and scripts."""
