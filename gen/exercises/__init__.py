"""An exercise is its givens, a way to draw fresh ones, and a solution. There is a module per note.

The real algorithms work out the answers. The wording is on the note's page.
"""
