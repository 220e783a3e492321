"""Coming to know spells, and praying. Casting happens at the table."""
