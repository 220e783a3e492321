"""What each part of the table shows to one viewer, as plain values."""
