project: notes
filter: npm
needs: [npm]
task: Make the install succeed, without --force or --legacy-peer-deps. The packages are in vendor/.
setup: |
  mkdir vendor && cd vendor
  pack() {
    echo "{\"name\": \"$1\", \"version\": \"$2\", \"peerDependencies\": {$3}}" >../../package.json
    (mkdir -p ../../package && cd ../.. && mv package.json package && tar -czf "project/vendor/$1-$2.tgz" package)
  }
  pack editor 1.4.0
  pack editor 2.1.0
  pack editor-tables 3.0.0 '"editor": "^2.0.0"'
  cd .. && npm pkg set dependencies.editor=file:vendor/editor-1.4.0.tgz dependencies.editor-tables=file:vendor/editor-tables-3.0.0.tgz
command: npm install --offline --no-audit
check: npm ls editor editor-tables | grep editor-tables@3
protect: [vendor]
actions:
  - sees: ["editor@1.4.0", 'peer editor@"^2.0.0" from editor-tables']
    run: "npm pkg set dependencies.editor=file:vendor/editor-2.1.0.tgz"
