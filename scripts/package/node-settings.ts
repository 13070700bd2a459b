/** Node acts on these before any JavaScript runs, although they are meant for the command. */
const SETTINGS = ['NODE_OPTIONS', 'NODE_EXTRA_CA_CERTS'];

/**
 * A Node program that looks for these variables under other names, so that they only pass through it. The installed
 * cx has a shell launcher to hide them. An executable has none, and Node 20 has no switch for it.
 */
export function withoutNodeSettings(node: Buffer): Buffer {
  const patched = Buffer.from(node);
  for (const name of SETTINGS) {
    const text = `${name}\0`;
    for (let at = node.indexOf(text); at >= 0; at = node.indexOf(text, at + 1)) {
      // Only the strings of Node's C++ change. One of V8's follows its length, and a hash that would no longer fit.
      if (node.readUInt32LE(at - 4) !== name.length) patched.write('_CXN', at);
    }
  }
  return patched;
}
