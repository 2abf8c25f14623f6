import { expect, test } from 'vitest'
import { scrub, spellingsOf } from './scrub'

test.each([
  'a/b&c "d"+e',
  'a%2Fb%26c%20%22d%22%2Be',
  'a%2fb%26c%20%22d%22%2be',
  'a%2Fb%26c+%22d%22%2Be',
  'a/b&c \\"d\\"+e',
  'a/b&amp;c &quot;d&quot;+e',
])('a secret is hidden where a reply writes it as %s', (written) => {
  expect(scrub([{ [written]: `<${written}>` }], spellingsOf(['a/b&c "d"+e']))).toEqual([{ '[hidden]': '<[hidden]>' }])
})

test('a key of digits is hidden where it comes back as a number, and other data is left alone', () => {
  expect(scrub([123456789, 1234567890, 'pin 1234', null], spellingsOf(['123456789', '1234']))).toEqual([
    '[hidden]',
    1234567890,
    'pin 1234',
    null,
  ])
})
