"""The pages of the builder's steps."""
