"""What the two fitting scripts share."""

import json

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from facilitator.hearing.fitted import PATH

SHRINKAGE = 0.05


def fit_choice(trials):
    """Multinomial logistic regression against "none of them", whose log odds are zero.

    A trial is its candidates' features, whether each is right, and its own weight.
    """
    names = type(trials[0][0][0])._fields
    most = max(len(rows) for rows, _, _ in trials) + 1
    features = np.zeros((len(trials), most, len(names)))
    present, right = np.zeros((2, len(trials), most), bool)
    for index, (rows, rights, _) in enumerate(trials):
        features[index, : len(rows)], present[index, : len(rows)], right[index, : len(rows)] = (
            rows,
            True,
            rights,
        )
    present[:, -1], right[:, -1] = True, ~right.any(axis=1)
    counts = np.array([weight for _, _, weight in trials])

    def loss(weights):
        odds = features @ weights
        surprise = logsumexp(odds, axis=1, b=present) - logsumexp(odds, axis=1, b=right)
        return counts @ surprise + SHRINKAGE * weights @ weights

    return dict(zip(names, minimize(loss, np.zeros(len(names))).x.tolist(), strict=True))


def store(name, weights):
    rounded = {feature: round(weight, 3) for feature, weight in weights.items()}
    PATH.write_text(json.dumps(json.loads(PATH.read_bytes()) | {name: rounded}, indent=2) + "\n")
    print(name, rounded)
