const { excerpt, tagsOf, titleOf } = require('../src/text');

describe('titleOf', () => {
  test.each(['Plan', '# Plan', '### Plan', '\n\nPlan\nmore'])('reads %j', (text) => expect(titleOf(text)).toBe('Plan'));
  test('names an empty note', () => expect(titleOf(' \n')).toBe('Untitled'));
});

describe('tagsOf', () => {
  test('sorts them', () => expect(tagsOf('#work #home')).toEqual(['home', 'work']));
  test('ignores letter case', () => expect(tagsOf('#Work #work')).toEqual(['work']));
});

describe('excerpt', () => {
  test.each([5, 8, 11, 14])('fits in %i characters', (length) => {
    expect(excerpt('Buy milk, eggs and bread', length)).toHaveLength(length);
  });
});
