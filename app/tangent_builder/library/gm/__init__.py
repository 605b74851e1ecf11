"""What only a GM stores. The rest of the library opens without it, and so sooner."""
