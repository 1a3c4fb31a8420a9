"""Judge resampling on any table: `compare` scores it, and `audit` looks at it."""
