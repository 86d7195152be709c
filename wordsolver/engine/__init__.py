"""What joins the model to the core: palettes, scratch memory, the choice of kernel, threads and executors."""
