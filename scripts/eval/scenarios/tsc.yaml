project: shop
filter: tsc
needs: [tsc]
task: Fix every type error.
command: tsc --pretty
protect: [tsconfig.json]
faults:
  - in: src/cart.ts
    right: "quantity: number"
    wrong: "quantity: string"
    sees: ["Type 'number' is not assignable to type 'string'", { at: "main.ts:4" }]
  - { in: src/cart.ts, right: rule.percent, wrong: rule.precent, sees: ["'precent' does not exist"], place: true }
  - in: src/catalog.ts
    right: "/g) ?? [];"
    wrong: /g);
    sees: ["'words' is possibly 'null'", { at: "catalog.ts:5" }]
  - { in: src/main.ts, right: "items, 1, 20)", wrong: "items, 1)", sees: [Expected 3 arguments], place: true }
