"""Select, summarise and export the rows of any table, for `todolite show`."""
