"""What no cut may do. Most guards tie phrases: while one stands, so must another."""
