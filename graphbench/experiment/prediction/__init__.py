"""`predict`: fitting on every label, saying how good that is, and applying a saved model."""
