import type { Format } from '../format.js';

export const BUILD_FORMATS: Format[] = [];
