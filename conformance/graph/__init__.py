"""Graphs of calls: whole models, and the graphs that a case file states.

structure   nodes, parts of a graph, and each node as a call of ours
stated      an `op: graph` case as such a graph; importers/ reads those of model files
feeds       the inputs, and those of a second shape
reference   the graph in float64, and how far honest rounding moves each tensor
distance    an output against that
target      what is asked of a backend
nodes       the first look: each node on the backend's own inputs to it
causes      why a node is wrong, or many are
deployed    the second look: only the real outputs, with the runtime's own optimisations
cutting     the fewest nodes that still fail
shares      how much of the error a fault accounts for
verdict     both looks together
"""
