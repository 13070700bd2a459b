import type { Item } from './cart';

export function slug(name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join('-');
}

export function page<T>(all: T[], number: number, size: number): T[] {
  const start = (number - 1) * size;
  return all.slice(start, start + size);
}

export function priceOf(items: Item[], name: string): number | undefined {
  return items.find((item) => item.name === name)?.cents;
}
