"""A campaign as a zip file, and its other exports. See docs/archive.md."""
