"""The pages on which adventures are prepared."""
