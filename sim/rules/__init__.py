"""The game, as plain functions that SimPy calls and numba compiles.

A function under `@rule` may use integers, floats, booleans, enums, what is in `records/`, lists and
NamedTuples of those, loops, and rules defined before it. It may not allocate or raise.
"""
