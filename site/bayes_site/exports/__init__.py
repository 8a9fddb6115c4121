"""Files for other programs. In the browser, their libraries are fetched on first use."""
