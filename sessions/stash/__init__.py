"""The party's purse and stash."""
