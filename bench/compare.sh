#!/bin/sh
# Plays the plain fight with npm's dnd-combat-simulator and with Rollwright in turn, on one thread
# each, and prints the ratio of their speeds. It needs node and npm.
set -eu
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
cargo bench -p rollwright-script --bench forecast --no-run
npm install --silent --no-save --ignore-scripts --prefix "$target/compare" dnd-combat-simulator@0.3.15
NODE_PATH="$target/compare/node_modules" node bench/compare.cjs
