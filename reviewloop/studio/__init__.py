"""Where an admin writes a rubric, and proves it before it guards anything."""
