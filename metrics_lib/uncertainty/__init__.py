"""How far an estimate may be from the truth: intervals, and tests between models."""
