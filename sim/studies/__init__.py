"""Questions asked of the engine. Each returns a pydantic model."""
