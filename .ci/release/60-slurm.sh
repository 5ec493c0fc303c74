need_packages slurmctld slurmd slurm-client munge
.ci/with-slurm cargo test --locked --test cli -- --ignored slurm
