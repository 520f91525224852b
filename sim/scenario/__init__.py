"""Scenario files, on their way in: `syntax` (a tree), `files` (a draft), `resolve` (a checked `model`).

`edit` changes a draft and resolves it again, and `advice` warns of what is valid but probably not meant.
"""
