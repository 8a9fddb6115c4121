"""An open page's texts: how they are read, changed by actions, and carried in links."""
