const FRAME = /^\s*(?:at |❯ |File "|from |# )/;
const LIBRARY_PATH =
  /node_modules[/\\]|(?:site|dist)-packages[/\\]|[/\\]lib[/\\](?:python|pypy)\d|<frozen |\/rustc\/|\/rustlib\/src\/|\.cargo[/\\]registry|\/gems\/|\/lib\/ruby\//;
const JS_RUNTIME = /[( ]node:|[( ]internal\/[\w/]+\.js:|\((?:<anonymous>|native|index \d+)\)/;
const JVM_LIBRARY =
  /^\s*at (?:app\/\/)?(?:javax?\.|jdk\.|sun\.|kotlin\.|junit\.|worker\.org\.|org\.(?:junit|gradle|testng|opentest4j|assertj|hamcrest|mockito|springframework|apache\.maven|codehaus\.plexus)\.)/;

/** Is the line a stack frame in a dependency or the runtime? */
export function isLibraryFrame(text: string): boolean {
  return FRAME.test(text) && (LIBRARY_PATH.test(text) || JS_RUNTIME.test(text) || JVM_LIBRARY.test(text));
}

export function isLibraryPath(path: string): boolean {
  return LIBRARY_PATH.test(path);
}
