"""The six dimensions, one to a file. Each gives the lowest level that one of its rules gives."""
