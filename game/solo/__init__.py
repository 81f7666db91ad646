"""Games against the computer: the three variants' boards, and practice."""
