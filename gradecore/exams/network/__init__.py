"""The graph network: its graphs, its blocks, and training many at once."""
