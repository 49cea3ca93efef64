"""What model calls cost, and the brakes on them."""
