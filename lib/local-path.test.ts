import { expect, test } from 'vitest'
import { toLocalPath } from './local-path'

test('a path of this site is kept, with its query', () => {
  expect(toLocalPath('/requests?status=blocked&q=a%20b')).toBe('/requests?status=blocked&q=a%20b')
})

test.each([
  'https://other.invalid/',
  '//other.invalid',
  '/\\other.invalid',
  '/\t/other.invalid',
  '/.//other.invalid',
  '/a/..//other.invalid',
  'javascript:void 0',
  '//',
  '',
  undefined,
  [['/a', '/b']],
])('%j leads to the home page', (next) => {
  expect(toLocalPath(next)).toBe('/')
})
