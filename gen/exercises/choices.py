"""Numbers that are easy to work with by hand."""

STEP_SIZES = (0.1, 0.2, 0.25, 0.4, 0.5)
DISCOUNTS = (0.5, 0.6, 0.8, 0.9, 1.0)
EPSILONS = (0.1, 0.2, 0.4, 0.5)
LOSSES, GAINS = range(-12, 0), range(1, 13)
