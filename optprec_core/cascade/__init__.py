"""Algorithm 1: the loop, its settings, a stage, the scores and the certificate. Start at `loop`."""
