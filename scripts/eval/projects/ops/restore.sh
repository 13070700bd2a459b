#!/bin/bash
archive=$1
target_dir=$2

read -r -p "Replace $target_dir? " answer
[ "$answer" = yes ] || exit 1
mkdir -p "$target_dir"
tar -xzf "$archive" -C "$target_dir"
chmod -R go-rwx "$target_dir"
ls -l "$target_dir"
