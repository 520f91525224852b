"""The compiled engine: the rules and a plain loop, built by numba."""
