const { tagsOf, titleOf } = require('./text');

class Store {
  notes = new Map();
  lastId = 0;

  add(text) {
    const id = ++this.lastId;
    this.notes.set(id, { id, title: titleOf(text), tags: tagsOf(text) });
    return id;
  }

  remove(id) {
    if (this.notes.delete(id) === false) throw new RangeError(`no note ${id}`);
  }

  tagged(tag) {
    const all = [...this.notes.values()];
    return all.filter((note) => note.tags.includes(tag)).map((note) => note.title);
  }
}

module.exports = { Store };
