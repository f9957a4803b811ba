"""A blend's weights in words."""

from collections.abc import Mapping

LEAST_NAMED = 0.02


def shares_text(shares: Mapping[str, float]) -> str:
    ranked = sorted(shares.items(), key=lambda each: -each[1])
    return ", ".join(f"{view} {share:.0%}" for view, share in ranked if share >= LEAST_NAMED)
