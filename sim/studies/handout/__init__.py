"""What a GM takes to the table."""
