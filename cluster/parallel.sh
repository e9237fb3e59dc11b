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
seq "$shards" | parallel --quote "${GOL:-gol}" search "$@" --threads 1 --shard "{}/$shards" \
    -o "$folder/shard-{}-of-$shards.json" >/dev/null
"${GOL:-gol}" merge "$folder"/shard-*-of-"$shards".json -o "$folder/merged.json"
