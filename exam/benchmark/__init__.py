"""The benchmarks. `exam/bench.py` runs them."""
