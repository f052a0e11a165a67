"""The parts of a bundle. In JSON their fields are spelled in camel case, and None means not measured."""
