"""What a page is, as opposed to what is wrong with it: whether it is there, its rows, shapes and outline."""
