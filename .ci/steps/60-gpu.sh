# The real shaders on Debian's software driver, which on Debian 12 cuts long loops short.
need_packages mesa-vulkan-drivers
test_gpu /usr --skip count::
# It takes several seconds to compile each of the shaders that large boards need.
test_gpu /usr --ignored --skip n_73 --skip veripb --skip large_pairs::
