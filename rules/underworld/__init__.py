"""Levels of the Underworld, made by lot: dug, peopled, tuned against a party, and told."""
