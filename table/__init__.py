"""The live screen: what each viewer sees of the table, and keeping it current. It has no models."""
