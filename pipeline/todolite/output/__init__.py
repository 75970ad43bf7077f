"""Terminal tables, and files that are safe in a spreadsheet."""
