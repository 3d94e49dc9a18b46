BY_HAND = {
    "DiscountedReturn": lambda x: sum(r * x.gamma**t for t, r in enumerate(x.rewards)),
    "RugValue": lambda x: x.reward / (1 - x.slip),
    "MeanUpdate": lambda x: x.reward + x.gamma * (x.kitchen + x.forward * (x.study - x.kitchen)),
    "BestUpdate": lambda x: max(
        x.gamma * x.hallway, (1 - x.slip) * x.arrival + x.slip * x.gamma * x.study
    ),
}
