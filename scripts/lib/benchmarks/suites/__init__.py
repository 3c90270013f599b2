"""One module for each suite, with a function `measure(setup)`."""
