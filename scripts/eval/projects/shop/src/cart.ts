export interface Item {
  name: string;
  cents: number;
  quantity: number;
}

const CODES: Record<string, { percent: number }> = { SPRING: { percent: 10 }, STAFF: { percent: 25 } };

export function discounted(cents: number, code: string): number {
  const rule = CODES[code.trim().toUpperCase()];
  return cents - Math.round((cents * rule.percent) / 100);
}

export function delivery(goods: number): number {
  return goods === 0 || goods >= 5000 ? 0 : 495;
}

export function total(items: Item[], code?: string): number {
  const goods = items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
  const due = code === undefined ? goods : discounted(goods, code);
  return due + delivery(due);
}
