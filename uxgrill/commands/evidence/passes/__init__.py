"""The five passes, which use the page as a person would. Each gives what it found before its time ran out."""
