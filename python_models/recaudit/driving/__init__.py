"""A user's own model, driven through the split by `fit`, `recommend` and `update`."""
