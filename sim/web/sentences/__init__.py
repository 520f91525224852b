"""Rows that read like sentences and are built from menus: steps, traits, house rules, weapons and powers."""
