import type { Format } from '../format.js';
import { packageScripts } from './scripts.js';

export const BUILD_FORMATS: Format[] = [packageScripts];
