"""SVG charts. Marks declare values, scales are inferred, and marks draw."""
