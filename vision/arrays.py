"""Names for the arrays that pass between vision's steps."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]
"""Rows x columns x (blue, green, red), 8 bits each."""

Array: TypeAlias = NDArray[Any]
