"""Keeping a worker's memory small."""

import ctypes
import platform

M_MMAP_THRESHOLD = -3  # from glibc's malloc.h
LARGE_BLOCK = 256 * 1024


def give_back_large_blocks() -> None:
    """Left alone, glibc raises its threshold, and each thread then keeps the solver's freed tables."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
