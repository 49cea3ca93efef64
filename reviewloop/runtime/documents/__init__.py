"""Attachments: PDFs, images and plain text."""
