# The command line's tests on a Windows build, under Wine.
need_packages gcc-mingw-w64-x86-64-win32 wine wine64
use_oldest_rust

# Wine 8 lacks the library from which Rust takes its random numbers.
shim=$CARGO_TARGET_DIR/wine
mkdir -p "$shim"
x86_64-w64-mingw32-gcc -shared -O2 .ci/wine/bcryptprimitives.c -ladvapi32 -o "$shim/bcryptprimitives.dll"

export WINEPREFIX=$tools/wine WINEPATH=$shim WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver --kill || true' EXIT
# Started by a test, Wine's own services would hold its pipes open.
mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1

# conda-forge has no standard library for this target, so it is built from source.
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine RUSTC_BOOTSTRAP=1 \
  cargo test --locked -Zbuild-std --target x86_64-pc-windows-gnu -p queenside-cli --test cli
