"""The built-in PostgreSQL, as a Django database backend that starts its own server when first used."""
