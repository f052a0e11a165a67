"""What a page is, as opposed to what is wrong with it: its tree, and whether its content is there."""
