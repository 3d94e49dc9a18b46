def trip_ratio(x):
    room, rho = 0, 1
    for move in x.trip:
        if room > 0:
            rho *= x.target / x.behavior if move == "→" else (1 - x.target) / (1 - x.behavior)
        room += 1 if move == "→" else -1
    return rho


def weighted_average(x):
    return sum(rho * g for rho, g in zip(x.ratios, x.returns, strict=True)) / sum(x.ratios)


def per_decision_return(x):
    factor = x.target / x.behavior
    return factor * x.move + x.gamma * factor**2 * x.arrival


def tree_return(x):
    bottom = x.reward + x.gamma * ((1 - x.target) * x.hallway_back + x.target * x.hallway_on)
    return x.reward + x.gamma * ((1 - x.target) * bottom + x.target * x.study_on)


BY_HAND = {
    "TripRatio": trip_ratio,
    "WeightedAverage": weighted_average,
    "PerDecisionReturn": per_decision_return,
    "TreeReturn": tree_return,
}
