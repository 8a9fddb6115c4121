"""What follows from beliefs: conjugate updates, comparison, prediction and sampling."""
