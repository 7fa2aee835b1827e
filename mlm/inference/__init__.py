"""Everything that runs a pretrained model. torch is imported only when a model loads."""
