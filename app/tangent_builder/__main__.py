"""`python -m tangent_builder` is the `tangent` command."""

from .cli import main

main()
