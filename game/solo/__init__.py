"""Games against computers: the three variants, the larger table, the daily deal and practice."""
