project: ops
filter: shellcheck
needs: [shellcheck]
task: Fix every finding in the scripts.
command: shellcheck backup.sh restore.sh
faults:
  - { in: [backup.sh, restore.sh], right: ' "$target_dir"', wrong: " ${target_dir}", sees: [SC2086], place: true }
  - { in: backup.sh, right: '_dir" || exit 1', wrong: '_dir" # or stay', sees: [SC2164], place: true }
  - { in: backup.sh, right: $(date +%F), wrong: "`date +%F`", sees: [SC2006], place: true }
  - { in: restore.sh, right: read -r -p, wrong: read -p, sees: [SC2162], place: true }
