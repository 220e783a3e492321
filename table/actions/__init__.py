"""All that can be done at the table. Each is declared once, and its route, form and API operation follow."""
