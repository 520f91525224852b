"""Seeds that follow from a study's own, for fights that must not share its luck."""

from hashlib import sha256

SEEDS = 10**9  # few enough digits to type


def fresh_seed(seed: int, purpose: str) -> int:
    fresh = int.from_bytes(sha256(f"{seed} {purpose}".encode()).digest()) % SEEDS
    return fresh + (fresh == seed)
