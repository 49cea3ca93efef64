"""What is to be reviewed, and on which terms."""
