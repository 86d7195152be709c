#!/bin/sh
# Runs pytest with the given arguments on a copy of the core that is built with bounds checks,
# AddressSanitizer and UBSan. Needs gcc on Linux, and a Python with the `test` extra.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
site=$PWD/build/checked/site
rm -rf "$site"
WORDSOLVER_CHECKED=1 "$python" -m pip install -q --no-deps --target "$site" .

LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
# Python keeps some memory to the end, and its own allocator would hide small blocks from the checks.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:hard_rss_limit_mb=6000:${ASAN_OPTIONS:-}
export LD_PRELOAD PYTHONMALLOC=malloc
export PYTHONPATH="$site" PYTHONSAFEPATH=1
"$python" -c 'import sys, wordsolver; sys.exit(not wordsolver.__file__.startswith(sys.argv[1]))' "$site"
exec "$python" -m pytest --capture=sys "$@"
