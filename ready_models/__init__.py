"""The code that makes the models which ship in the package."""
