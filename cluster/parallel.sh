#!/bin/sh
# Runs a soup search in shards under GNU parallel, and merges them into FOLDER/merged.json:
#
#     cluster/parallel.sh results 64 --prefix P --soups 1e8
#
# With `solve` first, it runs that search of `gol solve`, and prints the whole answer:
#
#     cluster/parallel.sh results 64 solve oscillator --period 5 --box 7x7
#
# Run the script again to resume. Options for parallel itself, such as --jobs or --sshloginfile, go in $PARALLEL.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: parallel.sh FOLDER SHARDS --prefix P --soups N [OPTION]..." >&2
    echo "       parallel.sh FOLDER SHARDS solve KIND [OPTION]..." >&2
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
# Every shard reads all the soups of --stdin, so they are kept in a file. Only the last table is shown.
input=/dev/null only='' previous=''
for word in "$@"; do
    case $previous=$word in
    *=--stdin)
        input=$folder/soups.txt
        cat >"$input.part"
        mv "$input.part" "$input"
        ;;
    --only=*) only=$word ;;
    *=--only=*) only=${word#--only=} ;;
    esac
    previous=$word
done
# parallel evaluates {...} in its command, so the user's words reach it only as input.
# Each job gets the same number of words.
for shard in $(seq "$shards"); do
    # shellcheck disable=SC2016
    printf '%s\0' sh -c 'exec "$@" <"$0"' "$input" "${GOL:-gol}" "$command" "$@" --threads 1 --shard "$shard/$shards" \
        "$keep" "$folder/shard-$shard-of-$shards.json"
done | parallel --null --max-args $(($# + 12)) exec >/dev/null
if [ "$command" = solve ]; then
    exec "${GOL:-gol}" merge "$folder"/shard-*-of-"$shards".json
fi
"${GOL:-gol}" merge "$folder"/shard-*-of-"$shards".json -o "$folder/merged.json" ${only:+--only "$only"}
