"""The harness of the tests. The benchmarks use it too."""
