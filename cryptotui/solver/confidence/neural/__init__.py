"""The neural judge: a pretrained language model's opinion of rival readings. It is an extra."""
