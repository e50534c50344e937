"""Sentences, normalisation, morphemes, bunsetsu and heads."""
