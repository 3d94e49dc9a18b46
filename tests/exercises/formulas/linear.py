def dot(w, x):
    return w[0] * x[0] + w[1] * x[1]


def semi_gradient_step(x):
    delta = x.reward + x.gamma * dot(x.w, x.x_next) - dot(x.w, x.x)
    return x.w[1] + x.alpha * delta * x.x[1]


BY_HAND = {
    "GradientStep": lambda x: x.w[1] + x.alpha * (x.g - dot(x.w, x.x)) * x.x[1],
    "SemiGradientStep": semi_gradient_step,
    "TileNeighbor": lambda x: x.shared * x.alpha * x.g,
    "Chase": lambda x: x.w * (1 + x.alpha * (2 * x.gamma - 1)) ** 2,
}
