"""The least change that meets a target."""
