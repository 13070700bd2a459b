import type { Format } from '../format.js';

export const FINDING_FORMATS: Format[] = [];
