"""What knows no campaign: forms, pictures, prepared queries and the drawing of pages."""
