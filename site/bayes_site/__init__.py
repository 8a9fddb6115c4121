"""The site: form or link → fields → bayes_py → Report → HTML and SVG → DOM."""
