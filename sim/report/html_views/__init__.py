"""What each study's HTML report shows."""
