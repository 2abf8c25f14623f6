import { expect, test } from 'vitest'
import { importLine } from './import-line'

test.each([
  ['export const a = 1, b = 2; export function c() {}; export class D {}', '{ a, b, c, D }'],
  ['const a = 1; export { a as b, a as default }; export type T = string', '{ b }'],
  ['export default 1', 'shared'],
  ['', '* as shared'],
])('%s is imported as %s', (code, clause) => {
  expect(importLine('tax-rates', code)).toBe(`import ${clause} from 'tax-rates'`)
})
