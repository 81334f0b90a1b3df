"""The coach's judgement. `advice` is plain values; the other modules run in the worker process."""
