"""What several studies' views share."""
