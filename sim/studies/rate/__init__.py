"""How hard is this fight?"""
