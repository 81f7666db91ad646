"""The rules of Durak, on the standard library alone. The board turns its codes into sentences."""
