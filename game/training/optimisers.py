"""The optimisers: Adam for the sparse layers, and Muon for the dense ones."""

import math

import numpy as np

from game.ai.compiler import Floats, compiled


@compiled
def adam(
    weights: Floats, gradients: Floats, means: Floats, squares: Floats, rate: float, decay: float
) -> None:
    """One step of Adam with weight decay; clears the gradients."""
    step, keep = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(len(weights)):
        gradient = gradients[index] + np.float32(1e-12)  # keeps unused rows clear of slow denormals
        mean = means[index] + np.float32(0.1) * (gradient - means[index])
        square = squares[index] + np.float32(0.002) * (gradient * gradient - squares[index])
        weights[index] = keep * weights[index] - step * mean / (np.sqrt(square) + np.float32(0.01))
        means[index], squares[index], gradients[index] = mean, square, 0


def muon(layer: Floats, gradients: Floats, means: Floats, rate: float, decay: float) -> None:
    """A step along the momentum with its singular values levelled; clears the gradients."""
    means += 0.05 * (gradients - means)
    step = 0.95 * means + 0.05 * gradients
    step /= np.linalg.norm(step) + 1e-12
    for _ in range(5):  # Newton-Schulz iterations
        gram = step.T @ step
        step = 3.4445 * step + step @ (2.0315 * gram @ gram - 4.775 * gram)
    layer *= 1 - rate * decay
    layer -= rate * 0.2 * math.sqrt(len(layer)) * step
    gradients[:] = 0
