"""Puzzles at the table. Only `solvers` is loaded before somebody asks for one."""
