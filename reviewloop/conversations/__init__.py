"""Conversations whose earlier turns a provider keeps, and who may use what it has stored."""
