"""The forms of the bestiary, the builder, encounters and conversion."""
