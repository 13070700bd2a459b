import { delivery, discounted, total } from '../src/cart';
import { page, priceOf, slug } from '../src/catalog';

const tea = { name: 'Green tea', cents: 450, quantity: 2 };

describe('cart', () => {
  it.each([1, 100, 2500, 4999])('charges delivery for %i cents', (goods) => expect(delivery(goods)).toBe(495));
  it.each([0, 5000, 5001, 90000])('waives delivery for %i cents', (goods) => expect(delivery(goods)).toBe(0));
  it.each(['SPRING', 'spring'])('takes the code %s', (code) => expect(discounted(1000, code)).toBe(900));
  it('takes a pasted code', () => expect(discounted(1000, ' STAFF\n')).toBe(750));
  it('adds it all up', () => expect(total([tea], 'SPRING')).toBe(1305));
});

describe('catalog', () => {
  const products = Array.from({ length: 60 }, (_, index) => index);
  it.each([1, 2, 3, 4, 5, 6])('starts page %i at its first product', (number) => {
    expect(page(products, number, 10)[0]).toBe(10 * number - 10);
  });
  it('makes a slug', () => expect(slug('Green Tea, 100 g')).toBe('green-tea-100-g'));
  it('finds a price', () => expect(priceOf([tea], 'Green tea')).toBe(450));
});
