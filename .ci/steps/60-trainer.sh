#!/usr/bin/env bash
# The teacher's reader agrees with Stockfish.
set -euo pipefail

cargo test --workspace --bin tabiya-trainer -- --ignored
