"""The compiled core. It knows letters, cells and word numbers; nothing of files or games."""

try:
    from wordsolver._core.cpu import runnable_kernels
except ModuleNotFoundError:
    raise ImportError(
        f"the core in {__path__[0]} is not compiled. In a checkout, run `pip install -e .`; "
        "to use an installed wordsolver, leave the checkout's folder."
    ) from None

if not runnable_kernels():
    raise ImportError(
        "wordsolver needs an x86-64-v2 processor (SSE4.2 and POPCNT, as made since about 2009). "
        "In a virtual machine, choose a newer CPU model."
    )
