"""The rules reference: our own words around the engine's own tables and figures."""
