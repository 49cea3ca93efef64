"""`serve --demo`: examples, made-up history and recorded replies. Nothing else imports this."""
