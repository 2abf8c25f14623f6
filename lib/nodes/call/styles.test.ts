import { expect, test } from 'vitest'
import { joinPairs, percentEncode, toPairs, toSegment, USUAL } from './styles'

const values = ['blue', ['blue', 'black', 'brown'], { R: 100, G: 200, B: 150 }]

// The table "Style Examples" of OpenAPI 3.1.1.
test.each([
  ['matrix', false, [';color=blue', ';color=blue,black,brown', ';color=R,100,G,200,B,150']],
  ['matrix', true, [';color=blue', ';color=blue;color=black;color=brown', ';R=100;G=200;B=150']],
  ['label', false, ['.blue', '.blue,black,brown', '.R,100,G,200,B,150']],
  ['label', true, ['.blue', '.blue.black.brown', '.R=100.G=200.B=150']],
  ['simple', false, ['blue', 'blue,black,brown', 'R,100,G,200,B,150']],
  ['simple', true, ['blue', 'blue,black,brown', 'R=100,G=200,B=150']],
])('a path parameter in the style %s, exploded: %s', (style, explode, written) => {
  expect(values.map((value) => toSegment('color', value, { style, explode }, percentEncode))).toEqual(written)
})

test.each([
  ['form', false, ['color=blue', 'color=blue,black,brown', 'color=R,100,G,200,B,150']],
  ['form', true, ['color=blue', 'color=blue&color=black&color=brown', 'R=100&G=200&B=150']],
  ['spaceDelimited', false, ['color=blue', 'color=blue%20black%20brown', 'color=R%20100%20G%20200%20B%20150']],
  ['pipeDelimited', false, ['color=blue', 'color=blue%7Cblack%7Cbrown', 'color=R%7C100%7CG%7C200%7CB%7C150']],
  [
    'deepObject',
    true,
    ['color=blue', 'color=blue&color=black&color=brown', 'color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150'],
  ],
])('a query parameter in the style %s, exploded: %s', (style, explode, written) => {
  expect(values.map((value) => joinPairs(toPairs('color', value, { style, explode })))).toEqual(written)
})

test('a value stays within its parameter, keeps its digits, and is left out if it is null', () => {
  const value = { note: 'a&b=c,d#', id: 9007199254740993n, none: null, lines: [{ n: 0 }] }
  expect([...new URLSearchParams(joinPairs(toPairs('q', value, USUAL)))]).toEqual([
    ['q[note]', 'a&b=c,d#'],
    ['q[id]', '9007199254740993'],
    ['q[lines][0][n]', '0'],
  ])
})
