"""Text that is no pack: whatever people paste or type. It yields hypotheses, not rulings."""
