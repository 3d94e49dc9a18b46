BY_HAND = {
    "TdStep": lambda x: x.old + x.alpha * (x.reward + x.gamma * x.borrowed - x.old),
    "BusyCharger": lambda x: x.walk + x.prize * (1 + x.free) / (1 + x.free + x.taken),
    "SarsaStep": lambda x: x.old + x.alpha * (x.reward + x.gamma * x.back - x.old),
}
