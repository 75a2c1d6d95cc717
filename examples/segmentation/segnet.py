"""A small segmentation network. `python segnet.py PREFIX` labels one image and saves the model."""

import sys

import numpy as np
import paddle
from paddle import nn
from paddle.nn import functional as F

CLASSES, SIZE = 4, 32


class Encoder(nn.Layer):
    def __init__(self):
        super().__init__()
        self.stem = nn.Conv2D(3, 8, 3, stride=2, padding=1, bias_attr=False)
        self.pool = nn.MaxPool2D(2, return_mask=True)

    def forward(self, image):
        return self.pool(F.relu(self.stem(image)))


class Context(nn.Layer):
    """Adds a coarse view of the image to each pixel."""

    def __init__(self):
        super().__init__()
        self.pool = nn.AvgPool2D(2)

    def forward(self, x):
        return x + F.interpolate(self.pool(x), size=x.shape[2:], mode="nearest")


class Decoder(nn.Layer):
    def __init__(self):
        super().__init__()
        self.unpool = nn.MaxUnPool2D(2)
        self.classify = nn.Conv2D(8, CLASSES, 3, padding=1, bias_attr=False)
        self.upsample = nn.Upsample([SIZE, SIZE], mode="bilinear", align_corners=True)

    def forward(self, x, indices):
        return self.upsample(self.classify(self.unpool(x, indices)))


class SegNet(nn.Layer):
    def __init__(self):
        super().__init__()
        self.encoder, self.context, self.decoder = Encoder(), Context(), Decoder()

    def forward(self, image):
        x, indices = self.encoder(image)
        scores = self.decoder(self.context(x), indices)
        return scores.reshape([0, CLASSES, -1])  # a score for each class and pixel


def main(prefix):
    paddle.seed(0)
    net = SegNet()
    net.eval()
    image = np.random.default_rng(0).random((1, 3, SIZE, SIZE), np.float32)
    scores = net(paddle.to_tensor(image)).numpy()
    print("pixels of each class:", np.bincount(scores.argmax(1).ravel(), minlength=CLASSES))
    spec = paddle.static.InputSpec([None, 3, SIZE, SIZE], "float32", "image")
    paddle.jit.save(net, prefix, input_spec=[spec])
    np.savez(f"{prefix}.npz", image=image, scores=scores)


if __name__ == "__main__":
    main(sys.argv[1])
