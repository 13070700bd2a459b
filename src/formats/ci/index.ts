import type { Format } from '../format.js';

export const CI_FORMATS: Format[] = [];
