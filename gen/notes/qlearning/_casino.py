"""The casino's settings, for both examples that visit it."""

MEAN, NOISE = -0.1, 1.0  # of what a machine pays
GAMMA = 1.0
