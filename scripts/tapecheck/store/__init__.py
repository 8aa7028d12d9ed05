"""The private store: opening it for a build, committing a build, and publishing it."""
