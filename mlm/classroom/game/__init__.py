"""Beat BERT."""
