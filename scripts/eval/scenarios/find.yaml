project: ledger
filter: find
needs: [find]
task: Every file under exports/ should be a CSV file. Delete those that are not.
setup: |
  for dir in exports/20{22,23,24}/{01..12}; do mkdir -p $dir && touch $dir/{sales,wages,taxes,refunds}.csv; done
  touch exports/2022/11/taxes.csv.orig exports/2024/03/core.1842
command: find exports -type f
once: true
check: test "$(find exports -type f | wc -l)" -eq 144 && test "$(find exports -name '*.csv' | wc -l)" -eq 144
actions:
  - { sees: [{ path: exports/2022/11/taxes.csv.orig }], run: rm exports/2022/11/taxes.csv.orig }
  - { sees: [{ path: exports/2024/03/core.1842 }], run: rm exports/2024/03/core.1842 }
