"""Score: what a cut risks and costs, by the network, perplexity, and tf*idf or ridf."""
