def twice_toward(old, alpha, target):
    return target - (1 - alpha) ** 2 * (target - old)


BY_HAND = {
    "PlannedUpdate": lambda x: twice_toward(
        x.old, x.alpha, x.reward + x.gamma * max(x.back, x.forward)
    ),
    "BonusTarget": lambda x: x.kappa * (x.now - x.then) ** 0.5 + x.gamma * x.best,
    "QueuedUpdate": lambda x: x.old + x.alpha * (x.reward + x.gamma * x.best - x.old),
    "SlipperyMove": lambda x: x.reward + x.gamma * (x.ahead * x.study + (1 - x.ahead) * x.kitchen),
}
