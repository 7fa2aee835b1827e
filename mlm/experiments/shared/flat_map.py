"""Cosines -> points on a flat map that keeps its orientation from layer to layer."""

import numpy as np

from mlm.inference.passes import Array

_ONE_SPOT = 1e-3


def flat_maps(cosines: Array) -> Array:
    """From (layers, count, count) to (layers, count, 2): the unit vectors' two principal components."""
    centred = cosines - cosines.mean(axis=1, keepdims=True)
    values, axes = np.linalg.eigh(centred - centred.mean(axis=2, keepdims=True))
    components = (axes * np.sqrt(values.clip(min=0))[:, None])[..., :-3:-1]
    points = np.zeros((*cosines.shape[:2], 2))
    points[..., : components.shape[2]] = components
    widest = int(np.abs(points).sum(axis=(1, 2)).argmax())
    points[widest] *= np.where(points[widest, 0] > 0, -1, 1)  # the first sentence keeps its corner as others are added
    for outwards in range(widest + 1, len(points)), range(widest - 1, -1, -1):
        guide = points[widest]
        for layer in outwards:
            left, _, right = np.linalg.svd(points[layer].T @ guide)  # the turn or flip that moves the points least
            points[layer] = points[layer] @ left @ right
            guide = points[layer] if np.abs(points[layer]).max() > _ONE_SPOT else guide
    return points
