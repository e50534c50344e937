"""Select: budgets, and the greedy loop."""
