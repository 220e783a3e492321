"""Heavy work: workers hand whole requests to the dispatcher, which runs each in a helper process."""
