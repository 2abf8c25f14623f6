import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseTemplate, renderText, renderUrl } from '.'
import { environmentOf, errorOf } from './testing/run'

const text = (source, input?) => renderText(parseTemplate(source), environmentOf(input))
const url = (source, input?) => renderUrl(parseTemplate(source), environmentOf(input))

describe('renderText', () => {
  it.each([
    ['', ''],
    ['no } braces }}', 'no } braces }}'],
    ['{{1}}{{true}}', '1true'],
    ['{{ "}}" }}!', '}}!'],
    ['{{ {a:{b:1}}.a.b}}', '1'],
    ['{"n":{{ 9007199254740993 }}}', '{"n":9007199254740993}'],
    ['{{ 1 }}/\'"`', '1/\'"`'],
  ])('renders %s', (source, expected) => {
    expect(text(source)).toBe(expected)
  })

  it('never evaluates what was submitted', () => {
    const note = '"{{ 1 / 0 }}"\n\0\ud800'
    expect(text('<{{ input.note }}>', { note })).toBe(`<${note}>`)
  })

  it.each([[null], [[1]], [{}]])('refuses %j, naming its place', (note) => {
    expect(errorOf(() => text('Hi {{ input.note }}', { note }))).toMatchObject({
      code: 'type_mismatch',
      position: 6,
      message: expect.stringMatching(/^input\.note: Cannot use/),
    })
  })

  it('limits the size of the whole text', () => {
    expect(errorOf(() => text('{{ input }}{{ input }}', 'x'.repeat(9e6))).code).toBe('expression_budget')
  })
})

describe('renderUrl', () => {
  it.each([
    [' {{ input.base }}/{{ "a b" }} ', 'https://example.com/v1/a%20b'],
    ['{{ "" }}{{ "https://example.org" }}.', 'https%3A%2F%2Fexample.org.'],
    ['https://{{ "eu.api" }}.example.com:{{ 8080 }}/', 'https://eu.api.example.com:8080/'],
    ['{{ input.base }}/file.{{ "" }}', 'https://example.com/v1/file.'],
    ['{{ input.base }}/../{{ "..." }}', 'https://example.com/v1/../...'],
    ['{{ input.base }}?a=/{{ ".." }}/&b={{ "" }}', 'https://example.com/v1?a=/../&b='],
    ['{{ input.base }}/{{ "%2e%2e" }}', 'https://example.com/v1/%252e%252e'],
  ])('renders %s', (source, expected) => {
    expect(url(source, { base: 'https://example.com/v1' })).toBe(expected)
  })

  it.each([
    'https://example.com/a/{{ "." }}',
    'https://example.com/a/{{ ".." }}?q=1',
    'https://example.com/a/{{ "." }}{{ "." }}/b',
    'https://example.com/a/.{{ "." }}/b',
    'https://example.com/a/%{{ "2E" }}/b',
    'https://example.com/a\\{{ ".." }}\\b',
    'https://example.com/a/{{ ".." }}\n',
    'https://{{ "" }}/example.org',
    '{{ "https://example.com/a/" }}{{ ".." }}',
    '{{ "https://example.com" }}{{ ".example.org" }}/a',
    'https://example.com/?q={{ "\\ud800" }}',
    '{{ "https://example.com/\\ud800" }}',
  ])('refuses %j', (source) => {
    expect(errorOf(() => url(source)).code).toBe('invalid_url')
  })

  it('keeps any value within its segment and its parameter', () => {
    const tricky = fc.string({ unit: fc.constantFrom(...'./\\?#&=%2e@: \n\té😀') })
    fc.assert(
      fc.property(tricky, (value) => {
        fc.pre(!['', '.', '..'].includes(value))
        const parsed = new URL(url('https://example.com/a/{{ input }}/b?q={{ input }}&z=1', value))
        expect(parsed.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', value, 'b'])
        expect(Object.fromEntries(parsed.searchParams)).toEqual({ q: value, z: '1' })
      }),
      { seed: 5, numRuns: 1000 },
    )
  })
})
