const FRAME = /^\s*(?:at |❯ |File "|from |# )/;
const LIBRARY =
  /node_modules[/\\]|[( ]node:|\(<anonymous>\)|site-packages[/\\]|dist-packages[/\\]|[/\\]lib[/\\]python\d|<frozen |\/rustc\/|\.cargo[/\\]registry|\/gems\/|^\s*at (?:java\.base\/|jdk\.|sun\.|org\.junit\.|org\.gradle\.|org\.apache\.maven\.)/;

/** Is the line a stack frame in a dependency or the runtime? */
export function isLibraryFrame(text: string): boolean {
  return FRAME.test(text) && LIBRARY.test(text);
}
