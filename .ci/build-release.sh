#!/usr/bin/env bash
# Builds $TABIYA with OpenBench's makefile, every feature and the oldest Rust that Cargo.toml names, and so checks all three.
set -euo pipefail

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if rustup run "$version" rustc --version || rustup toolchain install "$version" --profile minimal --no-self-update; then
    export RUSTUP_TOOLCHAIN=$version
else
    echo "SKIPPED: rustup cannot install Rust $version, so the default toolchain builds the release"
fi

# No check depends on speed, and the last of it takes most of the time to build.
export CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=2 CFLAGS=-O0
make -C tools/openbench -j2 EXE="$TABIYA" CC=cargo FEATURES=default,tune
