#!/bin/sh
# Runs one shard of a soup search for each task of a Slurm job array:
#
#     sbatch --array=1-64 cluster/search.sbatch results 64 --prefix P --soups 1e9
#     gol merge results/shard-*-of-64.json
#
# With `solve` and its arguments in place of those of the soups, it runs a shard of `gol solve`.
#
# A task that is stopped resumes when it is submitted again. The number of shards is an argument, rather than
# the size of the array, so that a few can be submitted alone, as in --array=3,17.
#
#SBATCH --job-name=gol-search
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-SHARDS search.sbatch FOLDER SHARDS --prefix P --soups N [OPTION]..." >&2
    echo "       sbatch --array=1-SHARDS search.sbatch FOLDER SHARDS solve KIND [OPTION]..." >&2
    exit 2
fi
folder=$1 shards=$2
shift 2
command=search keep=-o
if [ "$1" = solve ]; then
    command=solve keep=--resume
    shift
fi

mkdir -p "$folder"
# With exec, Slurm's SIGTERM reaches gol itself, which then saves.
exec "${GOL:-gol}" "$command" "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    "$keep" "$folder/shard-$SLURM_ARRAY_TASK_ID-of-$shards.json" >/dev/null
