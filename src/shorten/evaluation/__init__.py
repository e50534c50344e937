"""Agreement with reference compressions."""
