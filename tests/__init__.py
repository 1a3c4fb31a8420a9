"""A regular package, or the `tests` that smote-variants installs would hide it."""
