def toward(x, ahead):
    return x.old + x.alpha * (x.reward + x.gamma * ahead - x.old)


BY_HAND = {
    "QLearningStep": lambda x: toward(x, max(x.back, x.forward)),
    "ExpectedSarsaStep": lambda x: toward(
        x, (1 - x.epsilon) * max(x.values) + x.epsilon * sum(x.values) / 4
    ),
    "DoubleStep": lambda x: toward(x, x.first[x.second.index(max(x.second))]),
}
