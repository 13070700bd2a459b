import type { Format } from '../format.js';

export const TEST_FORMATS: Format[] = [];
