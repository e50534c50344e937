"""Fitting the learned weights that ship with the package. `make model` runs it."""
