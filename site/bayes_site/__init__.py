"""The site: form or link → state → bayes_py → named quantities → views → DOM."""
