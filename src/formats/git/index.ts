import type { Format } from '../format.js';
import { gitBlame } from './blame.js';
import { gitChanges } from './changes.js';
import { gitDiff, gitLog, gitQueries } from './history.js';
import { gitStatus } from './status.js';

export const GIT_FORMATS: Format[] = [gitStatus, gitDiff, gitLog, gitBlame, gitChanges, gitQueries];
