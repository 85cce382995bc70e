# The window: see docs/architecture.md for its layers.
