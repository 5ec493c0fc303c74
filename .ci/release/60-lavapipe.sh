# The real shaders on conda-forge's software driver, which lets long loops finish.
need_conda lavapipe mesa-lavapipe
test_gpu "$tools/lavapipe" --ignored --skip n_73 --skip veripb
