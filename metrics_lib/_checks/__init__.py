"""Input, labels and undefined values: checked once, at the door."""
