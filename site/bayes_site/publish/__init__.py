"""Build time only: the runtime, the bundles, the site, its packages and the command line."""
