"""The reference: rules, questions and diagrams."""
