"""All that needs scikit-learn: our estimators, and other people's models."""
