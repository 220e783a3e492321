"""Pages and actions that span the other apps."""
