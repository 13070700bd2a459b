function titleOf(text) {
  const first = text.split('\n').find((line) => line.trim() !== '');
  return first === undefined ? 'Untitled' : first.replace(/^#+ /, '');
}

function tagsOf(text) {
  const tags = [...text.matchAll(/#(\w+)/g)].map((match) => match[1].toLowerCase());
  return [...new Set(tags)].sort();
}

function excerpt(text, length) {
  const flat = text.replace(/\s+/g, ' ');
  return flat.length <= length ? flat : `${flat.slice(0, length - 1)}…`;
}

module.exports = { excerpt, tagsOf, titleOf };
