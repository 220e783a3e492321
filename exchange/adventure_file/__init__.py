"""An adventure as one file, which another GM imports."""
