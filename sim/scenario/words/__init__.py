"""What a file can say, in plain English. Everything here takes a model and returns text."""
