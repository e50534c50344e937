"""Everything that makes a model folder or the package's learned weights."""
