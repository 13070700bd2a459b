import type { Format } from '../format.js';
import { cargoTest } from './cargo-test.js';
import { istanbul } from './istanbul.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { nextest } from './nextest.js';
import { pytest } from './pytest.js';
import { vitest } from './vitest.js';

export const TEST_FORMATS: Format[] = [pytest, cargoTest, nextest, vitest, jest, mocha, istanbul];
