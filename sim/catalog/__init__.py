"""What a GM starts from: the library, stat cards, a first file and its schema."""
