"""What makes the geometry quick. It narrows the candidates, and decides nothing."""
