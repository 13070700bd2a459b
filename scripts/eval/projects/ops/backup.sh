#!/bin/bash
source_dir=$1
target_dir=$2
stamp=$(date +%F)

mkdir -p "$target_dir"
cd "$source_dir" || exit 1
tar -czf "$target_dir/$stamp.tar.gz" .
sha256sum "$target_dir/$stamp.tar.gz" >>"$target_dir/sums"
find "$target_dir" -name '*.tar.gz' -mtime +30 -delete
du -sh "$target_dir"
