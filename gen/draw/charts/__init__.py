"""The layout of the course's larger charts: ticks, inks and where labels stand.

Each is given its data, and `say` for its words.
"""
