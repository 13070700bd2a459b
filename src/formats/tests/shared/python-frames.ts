//       File "/home/dev/ledgerly/src/ledgerly/money.py", line 7, in convert
//         rate = RATES[currency]
//                ~~~~~^^^^^^^^^^
import { isLibraryFrame } from '../../shared/frames.js';

const FRAME = /^ {2}File "[^"]+", line \d+/;
export const UNDERLINE = /^ *[~^]+ *$/;

/** Tells which lines of Python's own tracebacks say nothing about the project. */
export class PythonFrames {
  private frame: 'none' | 'own' | 'library' = 'none';

  isNoise(text: string): boolean {
    if (FRAME.test(text)) this.frame = isLibraryFrame(text) ? 'library' : 'own';
    else if (!text.startsWith('    ')) this.frame = 'none';
    return this.frame === 'library' || (this.frame === 'own' && UNDERLINE.test(text));
  }
}
