import type { Format } from '../format.js';

export const GIT_FORMATS: Format[] = [];
