"""The labels, the teacher, and its distillation. Needs the extra `train`."""
