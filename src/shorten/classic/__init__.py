"""The paper's method: its candidates, its score, and their caches."""
