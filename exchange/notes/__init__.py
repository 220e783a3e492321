"""A GM's Markdown files, or an Obsidian folder, as secret journal pages."""
