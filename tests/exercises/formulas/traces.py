def lambda_return(x):
    one = x.reward + x.gamma * x.hallway
    two = x.reward * (1 + x.gamma) + x.gamma**2 * x.study
    whole = x.reward * (1 + x.gamma + x.gamma**2)
    return (1 - x.lam) * (one + x.lam * two) + x.lam**2 * whole


def sarsa_lambda_step(x):
    first = x.reward + x.gamma * x.hallway - x.kitchen
    second = x.reward + x.gamma * x.study - x.hallway
    return x.kitchen + x.alpha * (first + x.gamma * x.lam * second)


BY_HAND = {
    "LambdaReturn": lambda_return,
    "AccumulatingTrace": lambda x: (x.gamma * x.lam) ** 3 + x.gamma * x.lam,
    "DutchTrace": lambda x: (1 - x.alpha) * (x.gamma * x.lam) ** 3 + x.gamma * x.lam,
    "SarsaLambdaStep": sarsa_lambda_step,
}
