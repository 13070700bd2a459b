import type { Format } from '../format.js';

export const LISTING_FORMATS: Format[] = [];
