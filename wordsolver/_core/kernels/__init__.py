"""The innermost loops of the frontier kernels, once for each instruction set."""
