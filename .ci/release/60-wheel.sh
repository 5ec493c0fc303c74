# The wheel holds nearly all the code, so it shows that the oldest supported Rust is enough.
need_python
need_packages libvulkan1 mesa-vulkan-drivers
rm -rf target/wheels
(
  use_oldest_rust
  unset CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER # Zig is to link it.
  python/build-wheel target/wheels
)
release/check "$PWD"/target/wheels/*manylinux2014*.whl
QUEENSIDE_TEST_GPU=1 test_wheel target/wheels/*.whl
