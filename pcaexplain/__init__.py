"""Principal component analysis worked step by step, with every line checked."""

__version__ = "0.1.0"
