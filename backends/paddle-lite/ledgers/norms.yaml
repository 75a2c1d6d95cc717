# Where Paddle-Lite's norms, log_softmax and dropout depart from the definition.
format: 1
latest: 2.13rc0
known:
  # Wrong values
  - name: norm-takes-four-axes
    outputs:
      group_norm/on-paper: any
      "group_norm/layouts[x=[3,6]]": any
      "group_norm/layouts[data_format=NCL,x=[2,6,5]]": any
      "group_norm/layouts[data_format=NCDHW,x=[1,6,2,3,2]]": any
      "group_norm/optional[epsilon=1e-06]": any
      "group_norm/optional[weight=[6]]": any
      "group_norm/optional[bias=[6]]": any
      "group_norm/tails[x=[1,34,19]]": any
      group_norm/single-value: any
      group_norm/large-offset: any
      group_norm/constant-group: any
      group_norm/below-epsilon: any
      group_norm/not-finite: any
      group_norm/many-groups: any
      instance_norm/on-paper: any
      "instance_norm/ranks[data_format=NCL,x=[2,3,5]]": any
      "instance_norm/optional[eps=0.001]": any
      "instance_norm/optional[weight=[3]]": any
      "instance_norm/optional[bias=[3]]": any
      "instance_norm/tails[bias=[19],weight=[19],x=[1,19,17]]": any
      "instance_norm/single-value[data_format=NC,x=[2,3]]": any
      instance_norm/large-offset: any
      instance_norm/below-epsilon: any
      instance_norm/not-finite: any
      instance_norm/infinite-weight: any
    versions: &v 2.13rc0
    reason: >-
      A group or instance norm reads four lengths of the shape. With fewer axes, and for a group norm with
      five, it gives NaN or stray memory, and corrupts the heap.
  - name: norm-takes-four-axes
    cases: [group_norm/on-paper, "group_norm/layouts[x=[3,6]]",
            "group_norm/layouts[data_format=NCL,x=[2,6,5]]",
            "group_norm/layouts[data_format=NCDHW,x=[1,6,2,3,2]]", "group_norm/optional[epsilon=1e-06]",
            "group_norm/optional[weight=[6]]", "group_norm/optional[bias=[6]]",
            "group_norm/tails[x=[1,34,19]]", group_norm/single-value, group_norm/large-offset,
            group_norm/constant-group, group_norm/below-epsilon, group_norm/not-finite, group_norm/many-groups,
            instance_norm/on-paper, "instance_norm/ranks[data_format=NCL,x=[2,3,5]]",
            "instance_norm/optional[eps=0.001]",
            "instance_norm/optional[weight=[3]]", "instance_norm/optional[bias=[3]]",
            "instance_norm/tails[bias=[19],weight=[19],x=[1,19,17]]",
            "instance_norm/single-value[data_format=NC,x=[2,3]]", instance_norm/large-offset,
            instance_norm/below-epsilon, instance_norm/not-finite, instance_norm/infinite-weight]
    kind: [crash, timeout, rejected, unrepeatable, shape, dtype, changed-input]
    error: "*"
    versions: *v
    reason: The corrupted heap may kill the process, overwrite an input, or turn the result into an error.
  - cause: affine-needs-both
    op: instance_norm
    versions: *v
    reason: >-
      An instance norm ignores a weight without a bias, and a bias without a weight. Paddle leaves it out of
      the legacy program.
  - cause: training-ignored
    op: batch_norm
    versions: *v
    reason: A batch norm in training uses the running statistics, and does not update them.
  - name: all-dropped-is-copied
    outputs:
      "dropout/ends[mode=upscale_in_train,p=1.0]": sha:efe41872857ffa43
    versions: *v
    reason: A dropout in training is run as in inference, so with a p of 1 it returns x, and not zeros.
  - cause: log-of-softmax
    op: log_softmax
    versions: *v
    reason: A log_softmax is the logarithm of a softmax, so that of [0, -200] is [0, -inf].
  - name: log-of-softmax
    outputs:
      log_softmax/far-apart: sha:bfb641fc05ab1c14
      "log_softmax/large-logits[axis=0]": sha:8e4053bccd30798d
    versions: *v
    reason: The log_softmax of [0, -100] is [0, -99.98]. Its softmax is subnormal, or 0 further out.

  # Crashes
  - name: norm-needs-weight-and-bias
    op: batch_norm
    where: {has_weight: false}
    kind: crash
    error: killed by SIGSEGV
    versions: *v
    reason: A batch norm without a weight kills the process.
  - name: norm-needs-weight-and-bias
    op: batch_norm
    where: {has_bias: false}
    kind: crash
    error: killed by SIGSEGV
    versions: *v
    reason: A batch norm without a bias kills the process.

  # Valid calls that are refused
  - name: channels-last
    op: [batch_norm, group_norm]
    where: {channels_last: true}
    kind: rejected
    error: "Check failed: (*data_layout* == \"NCHW\"): *"
    versions: *v
    reason: A batch or group norm refuses channels-last data.
  - name: dropout-of-a-vector
    op: dropout
    where: {rank: [0, 1]}
    kind: rejected
    error: "Check failed: num_col_dims > 0 && num_col_dims < rank: *"
    versions: *v
    reason: A dropout may refuse an input of rank 0 or 1.

  # Invalid calls that are not refused
  - name: statistics-unchecked
    rule: shapes
    op: batch_norm
    versions: *v
    reason: A batch norm accepts running statistics of another length.
  - name: instance-norm-ignores-layout
    rule: data-format
    op: instance_norm
    versions: *v
    reason: An instance norm accepts NHWC, which it does not have.
