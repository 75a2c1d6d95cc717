about: What a board answered to the calls that `conformance export` wrote.
description: >-
  It judges the `results.txt` and the output files that a board left in the folder of `conformance
  export`. Give `run` the same paths and selections as `export`.

  It has been tested only with the example board runner, on an x86 host.
install: Write the folder with `conformance export -o DIR`, run it on the board, and copy it back.
argument: DIR
adapter: outputs_adapter.py
options:
  fork: true
  repeat: false
  parallel_threads: 1
