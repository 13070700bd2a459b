project: shop
filter: vite
needs: [npm, vite]
task: Make the build succeed.
command: npm run build
protect: [package.json, index.html]
faults:
  - { in: src/main.ts, right: "'./catalog'", wrong: "'./catalogue'", sees: [./catalogue, src/main.ts] }
  - in: src/cart.ts
    right: export function total
    wrong: export function sum
    sees: ['"total" is not exported', src/cart.ts]
