# A SLURM job array through submitit. Add your partition or account on the command line.
defaults:
  - submitit_slurm

timeout_min: 240
max_num_timeout: 10  # a job that is pre-empted or runs out of time is queued again, and resumes
cpus_per_task: 2
mem_gb: 8
array_parallelism: 100
