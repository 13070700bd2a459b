const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Store } = require('../src/store');

for (const tag of ['home', 'work', 'travel', 'books', 'health', 'ideas']) {
  test(`has nothing under ${tag} at first`, () => assert.deepEqual(new Store().tagged(tag), []));
}

test('numbers notes from one', () => assert.equal(new Store().add('Milk'), 1));

test('refuses to remove an unknown note', () => assert.throws(() => new Store().remove(7), RangeError));

test('finds notes by tag', () => {
  const store = new Store();
  store.add('# Milk\n#home');
  store.add('# Report\n#work');
  assert.deepEqual(store.tagged('home'), ['Milk']);
});
