"""What learners have done, and the gradebook. Start with `store`."""
