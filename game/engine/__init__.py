"""The rules of Durak, on the standard library alone. It emits codes; sentences are made elsewhere."""
