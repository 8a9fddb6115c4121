"""Files for teachers. In the browser, their libraries are fetched on first use."""
