"""Pictures that have no axes: coins, areas, crowds, mosaics and jars."""
