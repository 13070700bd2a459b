/** Takes the place of better-sqlite3 in a build that is made without it. */
export default class {
  constructor() {
    throw new Error('cx was built without better-sqlite3: run `npm install`');
  }
}
