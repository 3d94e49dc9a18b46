"""A story turns a world, settings and a seed into the frames of one run of an algorithm.

Each is a function `(world, settings, seed) -> Story`, in a module named as the algorithm's is in
`gen.rl`. Their wording is in `catalog/stories.toml`.
"""
