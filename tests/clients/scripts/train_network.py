"""tinygrad trains a small convolutional network to tell ten noisy patterns apart."""

import numpy as np
from tinygrad import Device, Tensor, TinyJit, nn

BATCH = 128
STEPS = 20

assert Device.DEFAULT == "CL"
Tensor.manual_seed(1)
layers = [
    nn.Conv2d(1, 32, 5),
    Tensor.relu,
    Tensor.max_pool2d,
    nn.Conv2d(32, 64, 3),
    Tensor.relu,
    nn.BatchNorm(64),
    Tensor.max_pool2d,
    lambda maps: maps.flatten(1),
    nn.Linear(1600, 10),
]
optimiser = nn.optim.SGD(nn.state.get_parameters(layers), lr=0.01, momentum=0.9)


@TinyJit
def train(images: Tensor, labels: Tensor) -> Tensor:
    optimiser.zero_grad()
    loss = images.sequential(layers).sparse_categorical_crossentropy(labels).backward()
    return loss.realize(*optimiser.schedule_step())


random = np.random.default_rng(1)
patterns = random.standard_normal((10, 1, 28, 28), np.float32)
with Tensor.train():
    for _ in range(STEPS):
        labels = random.integers(10, size=BATCH, dtype=np.int32)
        images = patterns[labels] + random.standard_normal((BATCH, 1, 28, 28), np.float32)
        loss = train(Tensor(images), Tensor(labels)).item()
assert loss < 0.2, loss
