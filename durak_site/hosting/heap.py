"""Keeping a worker's memory small."""

import ctypes
import platform

M_MMAP_THRESHOLD = -3  # from glibc's malloc.h
LARGE_BLOCK = 256 * 1024


def give_back_large_blocks() -> None:
    """Fix glibc's mmap threshold. Left to rise, it makes each thread keep the solver's freed tables."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
