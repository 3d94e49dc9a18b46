"""The rewards and the discount that this note's walks share."""

LEFT_REWARD, RIGHT_REWARD, GAMMA = -1.0, 1.0, 1.0
