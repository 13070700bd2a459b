import { type Item, total } from './cart';
import { page, slug } from './catalog';

const items: Item[] = [{ name: 'Green tea', cents: 450, quantity: 2 }];
const links = page(items, 1, 20).map((item) => `/products/${slug(item.name)}`);
document.body.append(links.join(' '), `Total: ${total(items)}`);
