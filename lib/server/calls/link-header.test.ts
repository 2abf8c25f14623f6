import { expect, test } from 'vitest'
import { nextLinkIn } from './link-header'

test.each([
  ['</1>; rel="prev", </3>; rel="next"', '/3'],
  ['</1>; rel="prev" , </3> ; REL = Next', '/3'],
  ['</1>; crossorigin, </3?ids=1,2;x>; rel="last next"', '/3?ids=1,2;x'],
  ['</1>; title="a \\", </2>; rel=next"; rel=prev, </3>; rel=next', '/3'],
  ['</other>; rel=next; anchor="#part", </3>; rel=next', '/3'],
  [Buffer.from('</ö>; rel=next').toString('latin1'), '/ö'],
  ['</1>; rel=prev; rel=next', null],
  ['</1>; rel=next-archive', null],
  ['', null],
  ['/3; rel=next', undefined],
])('in %j the next link is %j', (header, expected) => expect(nextLinkIn(header)).toBe(expected))
