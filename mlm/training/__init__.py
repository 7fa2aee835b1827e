"""Train a tiny BERT from scratch: corpus, data, model, loop."""
