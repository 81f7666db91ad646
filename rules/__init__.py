"""The reading half of the site: rules, questions and diagrams."""
