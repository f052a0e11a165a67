"""Makes runs of what other tools have found."""
