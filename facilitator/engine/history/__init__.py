"""Earlier states: keeping them, going back to them, and erasing a detail from them all."""
