# What the predictor adds to the divergences of grid_sample, pad and pixel shuffling.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: subnormals-flushed
    op: grid_sample
    versions: ">=3.2"
    reason: Subnormal numbers count as zero. The predictor sets the CPU's flags to flush them.
  - name: nan-value-unreadable
    op: pad
    cases: pad/value
    kind: rejected
    error: "RuntimeError: [json.exception.out_of_range.403] key 'D' not found"
    versions: ">=3.2"
    reason: A model that pads with NaN can be saved as JSON, but not loaded.
