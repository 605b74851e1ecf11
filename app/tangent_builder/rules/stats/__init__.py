"""Every number of a build, with a file for each heading of the book."""
