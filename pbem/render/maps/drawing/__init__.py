"""The picture of a map. Only this package imports Pillow."""
