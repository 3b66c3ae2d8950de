"""The problem, its stages and their solvers."""
