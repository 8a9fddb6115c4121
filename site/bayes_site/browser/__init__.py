"""The only code that touches the DOM. It runs in the page, under PyScript."""
