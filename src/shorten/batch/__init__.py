"""Reading records, writing results, workers and clusters."""
