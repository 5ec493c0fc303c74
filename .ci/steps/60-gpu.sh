# The real shaders, on two software drivers: Debian's, which on Debian 12 cuts long loops short,
# and conda-forge's, which does not.
need_packages libvulkan1 mesa-vulkan-drivers
need_conda lavapipe mesa-lavapipe

# One choice of packages throughout, since another would build wgpu again.
gpu_tests() {
  cargo test --locked -p queenside-gpu -p queenside -p queenside-cli --features gpu \
    --lib --test gpu -- "$@"
}

gpu_tests --skip count::
on_driver() {
  local drivers=("$1"/share/vulkan/icd.d/lvp_icd*.json)
  echo "-- ${drivers[0]}"
  VK_ICD_FILENAMES=${drivers[0]} VK_DRIVER_FILES=${drivers[0]} NODEVICE_SELECT=1 \
    gpu_tests --ignored --skip veripb "${@:2}"
}
on_driver "$tools/lavapipe"
# This one takes several seconds to compile each of the shaders that large boards need.
on_driver /usr --skip large_pairs::
