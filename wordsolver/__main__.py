"""The command as a process of its own: `wordsolver`, or `python -m wordsolver`."""

import gc


def run() -> int:
    # Searching freshly imported modules for garbage, on the way in and out, is a seventh of a short run.
    gc.set_threshold(50_000)
    from wordsolver.cli import main

    try:
        return main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    raise SystemExit(run())
