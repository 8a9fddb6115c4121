"""Pictures of a posterior that is known through draws. They come with NumPy, on first use."""
