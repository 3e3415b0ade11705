# shellcheck shell=bash
# Source this to get a Rust that can build for WebAssembly. It names the target in $target.

target=wasm32-unknown-unknown
has_target() { [ -d "$(rustc --print target-libdir --target "$target")" ]; }
if ! has_target && ! rustup target add "$target"; then
    command -v micromamba >/dev/null || { echo "install Rust's target $target, and try again" >&2; exit 1; }
    rust="${XDG_CACHE_HOME:-$HOME/.cache}/lazymax/rust-wasm"
    [ -x "$rust/bin/rustc" ] ||
        micromamba create --yes --quiet --prefix "$rust" --channel conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
    PATH="$rust/bin:$PATH"
fi
