"""What is uploaded: portraits, and character files that wait for the GM."""
