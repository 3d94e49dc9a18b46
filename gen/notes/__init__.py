"""The worked examples: one package per note, and in it one module per example.

An example is a module with a function `run(out: Sheet)`. A module whose name starts with an
underscore is a helper.
"""
