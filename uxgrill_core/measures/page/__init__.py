"""Describes a page without judging it: builds its page tree, and tells whether its content has loaded."""
