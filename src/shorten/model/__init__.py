"""The model folder: manifest, language model and substring table."""
