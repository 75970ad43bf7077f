"""Give a to-do one of the labels that its owner gave to others: a list, or the value of any column."""
