"""`python deploy.py PREFIX` runs what segnet.py saved, and compares with its eager scores."""

import sys

import numpy as np
import paddle

prefix = sys.argv[1]
saved = np.load(f"{prefix}.npz")
for onednn in (False, True):
    config = paddle.inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.disable_glog_info()
    if not onednn:  # it is on unless it is turned off
        config.disable_onednn()
    predictor = paddle.inference.create_predictor(config)
    scores = predictor.run([paddle.to_tensor(saved["image"])])[0].numpy()
    changed = int((scores.argmax(1) != saved["scores"].argmax(1)).sum())
    error = np.abs(scores - saved["scores"]).max()
    print(
        f"oneDNN {'on' if onednn else 'off'}: {changed} of {scores.shape[-1]} pixels change class; "
        f"scores are off by up to {error:.2f}"
    )
