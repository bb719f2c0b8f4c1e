"""Write the reference numbers that the C++ tests compare against. See README.md in this folder."""

import sys
from pathlib import Path

import numpy as np
import torch

HERE = Path(__file__).parent


def line(name, values):
    values = np.ravel(values)
    return f"{name} {len(values)} " + " ".join(repr(v.item()) for v in values) + "\n"


def report_run(path):
    run = np.load(path)
    wih, who = run["wih"], run["who"]
    return (
        line("wih_sample", wih.ravel()[::1571])
        + line("wih_row_sums", wih.sum(axis=1))
        + line("who_sample", who.ravel()[::21])
        + "predictions\n"
        + "".join(map(str, run["predictions"]))
        + "\n"
    )


def numpy_stream():
    np.random.seed(4_000_000_000)
    text = line("normal", np.random.normal(0, 1, 5))
    for rate in (0.0, 0.2, 0.5, 0.8):
        text += line(f"mask_{round(rate * 100)}", np.random.binomial(1, 1 - rate, 40))
    return text + line("uniform", np.random.random_sample(3))


def optimizer_steps():
    """Six steps on a 2 x 3 matrix. Some gradients are zero, and some as small as epsilon."""
    random = np.random.default_rng(1)
    start = random.normal(size=(2, 3))
    gradients = random.normal(size=(6, 2, 3)) * [[1, 1e-2, 1e-7], [10, 1e-8, 1]]
    gradients[2, 0] = 0
    optimizers = {
        "sgd": (torch.optim.SGD, {}),
        "momentum": (torch.optim.SGD, {"momentum": 0.9}),
        "adagrad": (torch.optim.Adagrad, {"eps": 1e-7}),
        "rmsprop": (torch.optim.RMSprop, {}),
        "adam": (torch.optim.Adam, {}),
        "adamw": (torch.optim.AdamW, {"weight_decay": 0.5}),
    }
    text = line("start", start) + line("gradients", gradients)
    for name, (kind, settings) in optimizers.items():
        weights = torch.tensor(start)
        optimizer = kind([weights], lr=0.05, maximize=True, **settings)
        path = []
        for gradient in gradients:
            weights.grad = torch.tensor(gradient)
            optimizer.step()
            path.append(weights.numpy().copy())
        text += line(name, path)
    return text


def modern_network():
    """Three steps of AdamW with label smoothing, by autograd, from NumPy's seed 1."""
    np.random.seed(1)
    shapes = [(784, 5), (5, 10)]
    weights = [np.random.normal(0, rows**-0.5, (rows, columns)) for rows, columns in shapes]
    wih, who, hidden_bias, output_bias = parameters = [
        torch.tensor(values, requires_grad=True) for values in [*weights, np.zeros(5), np.zeros(10)]
    ]
    optimizer = torch.optim.AdamW(parameters, lr=0.01, weight_decay=0.1)
    pixels = torch.arange(12 * 784).reshape(12, 784) * 37 % 1021
    inputs = torch.where(pixels < 256, pixels, 0).double() / 255
    losses = []
    for batch, labels in zip(inputs.split(4), (torch.arange(12) % 10).split(4), strict=True):
        scores = torch.relu(batch @ wih + hidden_bias) @ who + output_bias
        loss = torch.nn.functional.cross_entropy(scores, labels, label_smoothing=0.1)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    outputs = torch.softmax(torch.relu(inputs[0] @ wih + hidden_bias) @ who + output_bias, 0)
    return line("losses", losses) + line("outputs", outputs.detach().numpy())


(HERE / "numpy_stream.txt").write_text(numpy_stream())
(HERE / "torch_optimizers.txt").write_text(optimizer_steps())
(HERE / "torch_modern.txt").write_text(modern_network())
for run in map(Path, sys.argv[1:]):
    (HERE / f"{run.stem}.txt").write_text(report_run(run))
