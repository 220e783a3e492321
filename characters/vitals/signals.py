"""For the apps above, which can roll the dice that these call for."""

from django.dispatch import Signal

wounded = Signal()
"""Sent with `changing`, `entry`, `creature` and `amount`, for a wound that no script dealt."""
time_passed = Signal()
"""Sent with `changing`, `entry`, `rounds` and the `effects` that still last."""
