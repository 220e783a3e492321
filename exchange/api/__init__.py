"""The JSON API: the actions and the views of the pages, for bots and scripts. See docs/api.md."""
