def moves_after_the_hallway(trip):
    return len(trip.partition("H")[2])


BY_HAND = {
    "FirstVisits": lambda x: x.reward * sum(map(moves_after_the_hallway, (x.one, x.two))) / 2,
    "ConstantStep": lambda x: x.old + x.alpha * (x.gamma**2 * x.reward - x.old),
    "TiedChance": lambda x: 1 / 2 - x.epsilon / 4,
    "RepeatedPair": lambda x: (
        (x.earlier * x.gamma**3 + x.gamma ** (len(x.route) - 1)) / (x.earlier + 1)
    ),
}
