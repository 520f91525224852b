description: Each side rolls its best initiative pool, and all of it acts together.
initiative: by_side
