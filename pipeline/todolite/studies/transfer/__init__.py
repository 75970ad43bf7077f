"""Bag-of-Words Transfer (Ebner, Wang and Van Durme, 2019), on any tables of two sequences and a label."""
