project: shop
filter: biome
needs: [biome]
task: Fix every lint finding, warnings too.
command: biome lint src
check: biome lint --error-on-warnings src
faults:
  - { in: [src/cart.ts, src/catalog.ts], right: "  const ", wrong: "  let ", sees: [useConst], place: true }
  - { in: [src/cart.ts, src/catalog.ts], right: " === ", wrong: " == ", sees: [noDoubleEquals], place: true }
  - { in: src/catalog.ts, right: "items: Item[]", wrong: "items: (Item | any)[]", sees: [noExplicitAny], place: true }
