"""The code that makes the models that ship in the package."""
