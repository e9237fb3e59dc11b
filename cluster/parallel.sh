#!/bin/sh
# A soup search in shards under GNU parallel, merged into FOLDER/merged.json:
#
#     cluster/parallel.sh results 64 --prefix P --soups 1e8
#
# Run it again to resume. Options for parallel itself, such as --jobs or --sshloginfile, go in $PARALLEL.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: parallel.sh FOLDER SHARDS --prefix P --soups N [--rule R]" >&2
    exit 2
fi
folder=$1 shards=$2
shift 2

mkdir -p "$folder"
# parallel evaluates {...} in its command, so the user's words reach it only as input. Each job gets the same number.
for shard in $(seq "$shards"); do
    printf '%s\0' "${GOL:-gol}" search "$@" --threads 1 --shard "$shard/$shards" -o "$folder/shard-$shard-of-$shards.json"
done | parallel --null --max-args $(($# + 8)) exec >/dev/null
"${GOL:-gol}" merge "$folder"/shard-*-of-"$shards".json -o "$folder/merged.json"
