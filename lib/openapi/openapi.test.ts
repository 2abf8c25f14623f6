import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { limits } from '../limits'
import { operationSchema } from '../nodes/call/operation'
import { DescriptionError, readDescription } from './index'
import { content, json, listOf, objectOf, openApi, ref, replying, swagger, text, whole } from './testing/descriptions'

function read(source, baseUrl = undefined) {
  const description = readDescription(
    Buffer.from(typeof source === 'string' ? source : JSON.stringify(source)),
    baseUrl,
  )
  for (const operation of description.operations) operationSchema.parse(operation)
  return description
}
const readOne = (operation, more = {}) => read(openApi({ '/a': { post: operation } }, more))
const replyOf = (schema, schemas = {}) => readOne(replying(schema), { components: { schemas } }).operations[0].reply
const bodyOf = (schema, schemas = {}) =>
  readOne({ requestBody: json(schema) }, { components: { schemas } }).operations[0].body
const names = (members) => members.map(({ name }) => name)
const reasons = ({ leftOut }) => leftOut.map(({ reason, places }) => `${reason} ${places.join(' ')}`)

describe('a file', () => {
  const shop = openApi({ '/größe': { get: { operationId: 'size', ...replying(objectOf({ n: whole })) } } })

  test('gives the same as JSON or YAML, with or without a byte order mark and Windows line ends', () => {
    for (const source of [JSON.stringify(shop, null, 2), stringify(shop)]) {
      expect(read(source)).toEqual(read(shop))
      expect(read(`\uFEFF${source.replaceAll('\n', '\r\n')}`)).toEqual(read(shop))
    }
  })

  test('may use anchors and merges, and leave numbers unquoted', () => {
    const { operations } = read(`
swagger: 2.0
x-id: &id { name: id, in: query, type: integer, enum: [9007199254740993] }
paths:
  /a:
    get: { operationId: 7, parameters: [*id, { <<: *id, name: other }], responses: { 200: { schema: { type: string } } } }`)
    const choices = ['9007199254740993']
    expect(operations).toMatchObject([
      {
        id: '7',
        reply: { type: 'text' },
        parameters: [
          { name: 'id', choices },
          { name: 'other', choices },
        ],
      },
    ])
  })

  test.each([
    ['', 'The file is empty.'],
    ['<!doctype html>', 'web page'],
    ['{\n  "openapi": "3.0.0",\n}', 'JSON at line 3, column 1'],
    ['{\n  "openapi": "3.0.0",\n  "paths": oops\n}', "JSON at line 3, column 12: Unexpected token 'o'."],
    ['{\n  "openapi":', 'JSON at line 2'],
    ['openapi: 3.0.0\npaths:\n\t/a: {}', 'YAML at line 3'],
    ['openapi: 3.0.0\npaths: {}\npaths: {}', 'YAML at line 3'],
    ['openapi: 3.0.0\n---\na: 1', 'line 2, column 1: A second document'],
    ['openapi: 3.0.0\npaths: *lost', 'lost'],
    ['openapi: 4.0.0', '#/openapi is 4.0.0'],
    ['{"swaggerVersion": "1.2"}', '#/swaggerVersion is 1.2'],
    ['{"info": {}, "item": []}', 'Postman'],
    ['name,amount\nAda,1', 'neither "openapi" nor "swagger"'],
    ['openapi: 3.0.0\npaths: []', 'no operation to import'],
    ['openapi: 3.0.0\npaths: { /a: { $ref: a.yaml } }', 'At #/paths/~1a/$ref: The reference to a.yaml is not followed'],
    [`{"a":${'['.repeat(100_000)}`, 'nested more than 200 deep'],
    [`a: ${'['.repeat(5000)}`, 'not valid YAML at line 1'],
  ])('that is wrong gets the cause and the place (%#)', (source, message) => {
    expect(() => read(source)).toThrow(DescriptionError)
    expect(() => read(source)).toThrow(message)
  })

  test('in another encoding is refused, and not misread', () => {
    for (const encoding of ['latin1', 'utf16le']) {
      expect(() => readDescription(Buffer.from(JSON.stringify(shop), encoding))).toThrow('UTF-8')
    }
  })

  test.each([
    ['lists', (alias) => `[${Array(9).fill(alias)}]`],
    ['merges', (alias) => `{ <<: [${Array(9).fill(alias)}] }`],
  ])('whose aliases multiply through %s is refused', (_, repeat) => {
    const levels = Array.from({ length: 12 }, (_, level) => `l${level + 1}: &l${level + 1} ${repeat(`*l${level}`)}`)
    expect(() => read(['openapi: 3.0.0', 'l0: &l0 { a: 1 }', ...levels].join('\n'))).toThrow('aliases repeat')
  })

  test('with too many operations is refused', () => {
    const paths = Array.from({ length: limits.description.operations + 1 }, (_, n) => [`/${n}`, { get: {} }])
    expect(() => read(openApi(Object.fromEntries(paths)))).toThrow('more than 5,000 operations')
  })

  test('with any value in any place gives operations or a message, and never a crash', () => {
    const operation = {
      tags: ['a'],
      security: [{ key: [] }],
      parameters: [{ name: 'id', in: 'path', schema: text }],
      requestBody: content('multipart/form-data', ref('A'), { encoding: { b: { style: 'form' } } }),
      ...replying({ oneOf: [ref('A'), listOf(text)] }),
    }
    const components = {
      schemas: { A: objectOf({ b: text }) },
      securitySchemes: { key: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/t' } } } },
    }
    const whole = openApi({ '/{id}': { post: operation } }, { components, servers: [{ url: 'https://{a}.test' }] })
    const damage = (holder) => {
      for (const [key, held] of Object.entries(holder)) {
        for (const wrong of [null, 7, '', '__proto__', [], [null], {}, { $ref: '#/paths' }, { $ref: {} }]) {
          holder[key] = wrong
          try {
            read(whole)
          } catch (error) {
            expect(error).toBeInstanceOf(DescriptionError)
          }
        }
        holder[key] = held
        if (typeof held === 'object') damage(held)
      }
    }
    damage(whole)
  })
})

describe('a reference', () => {
  test('to a file or a URL is listed with its place, and the rest is imported', () => {
    const description = readOne({
      parameters: [{ $ref: 'common.yaml#/limit' }, { $ref: '#/components/parameters/lost' }],
      ...replying(objectOf({ id: text, owner: { $ref: 'https://schemas.example/owner.json' } })),
    })
    expect(description.operations[0].reply.fields).toEqual([
      { name: 'id', type: 'text' },
      { name: 'owner', type: 'any' },
    ])
    expect(reasons(description)).toEqual([
      expect.stringMatching(/common.yaml is not followed.* #\/paths\/~1a\/post\/parameters\/0\/\$ref$/),
      expect.stringMatching(/lost leads to nothing.* #\/paths\/~1a\/post\/parameters\/1\/\$ref$/),
      expect.stringMatching(/owner.json is not followed.*\/properties\/owner\/\$ref$/),
    ])
  })

  test('may be escaped, and may stand for a path', () => {
    const paths = { '/a/{id}': { get: replying(whole) }, '/b': { $ref: '#/paths/~1a~1%7Bid%7D' } }
    expect(read(openApi(paths)).operations[1]).toMatchObject({ id: 'GET /b', reply: { type: 'number' } })
  })

  test('that goes round in a circle ends', () => {
    const Part = objectOf({ name: text, parts: listOf(ref('Part')) })
    expect(replyOf(ref('Part'), { Part }).fields[1].item.fields[1]).toEqual({
      name: 'parts',
      type: 'list',
      item: { type: 'object' },
    })
    expect(replyOf(ref('A'), { A: ref('B'), B: { allOf: [ref('A')] } })).toEqual({ type: 'any' })
    const looped = { parameters: { a: { $ref: '#/components/parameters/a' } } }
    expect(reasons(readOne({ parameters: [looped.parameters.a] }, { components: looped }))[0]).toContain('circle')
  })

  test('that doubles at each of many levels gives a small operation, with its upper fields whole', () => {
    const doubling = (level) => Array.from({ length: 60 }, (_, n) => [`S${n}`, level(ref(`S${n + 1}`))])
    const wide = doubling((next) => objectOf({ a: next, b: next, c: next, d: next }))
    const description = readOne(replying(ref('S0')), {
      components: { schemas: { ...Object.fromEntries(wide), S60: text } },
    })
    const { reply } = description.operations[0]
    expect(JSON.stringify(reply).match(/"name"/g).length).toBeLessThanOrEqual(limits.description.fields)
    expect(names(reply.fields[3].fields[3].fields)).toEqual(['a', 'b', 'c', 'd'])
    expect(reasons(description)).toEqual([expect.stringContaining('too many fields')])

    const merged = doubling((next) => ({
      allOf: [{ ...next, title: 'x' }, { oneOf: [next, { ...next, required: ['z'] }] }],
    }))
    expect(names(replyOf(ref('S0'), { ...Object.fromEntries(merged), S60: objectOf({ z: text }) }).fields)).toEqual([
      'z',
    ])
  })
})

describe('a schema', () => {
  test('has the fields of all its parts, and each as narrow as any part makes it', () => {
    const Base = objectOf({ id: text, state: { ...text, enum: ['a', 'b', 'c'] } }, { required: ['id'] })
    const own = { properties: { state: { enum: ['b', 'c'] }, size: whole }, required: ['size'] }
    expect(bodyOf({ allOf: [ref('Base'), own] }, { Base }).fields).toEqual([
      { name: 'id', type: 'text', required: true },
      { name: 'state', type: 'text', choices: ['b', 'c'] },
      { name: 'size', type: 'number', required: true },
    ])
  })

  test('offers the fields of every alternative, and requires only what all of them do', () => {
    const card = objectOf({ by: { const: 'card' }, number: text }, { required: ['by', 'number'] })
    const bank = objectOf({ by: { const: 'bank' }, iban: text }, { required: ['by', 'iban'] })
    expect(bodyOf({ oneOf: [card, bank] }).fields).toEqual([
      { name: 'by', type: 'text', choices: ['card', 'bank'], required: true },
      { name: 'number', type: 'text' },
      { name: 'iban', type: 'text' },
    ])
    expect(replyOf({ anyOf: [text, whole] })).toEqual({ type: 'any' })
    expect(replyOf({ anyOf: [{ ...text, enum: ['a'] }, text, { type: 'null' }] })).toEqual({ type: 'text' })
    expect(replyOf({ type: ['integer', 'null'] })).toEqual({ type: 'number' })
  })

  test('keeps what is read-only out of a body, and what is write-only out of a reply', () => {
    const user = objectOf(
      { id: { ...text, readOnly: true }, password: { ...text, writeOnly: true } },
      { required: ['id'] },
    )
    expect(names(bodyOf(user).fields)).toEqual(['password'])
    expect(names(replyOf(user).fields)).toEqual(['id'])
  })
})

describe('an operation', () => {
  test('keeps its id whatever the order, and one that is missing or shared gives way to its route', () => {
    const paths = [
      ['/a', { get: { operationId: 'list' }, post: { operationId: 'repos/create' } }],
      ['/b', { get: { operationId: 'list' }, post: { operationId: 'GET /c' } }],
      ['/c', { get: {}, put: { operationId: '..' } }],
    ]
    const idsOf = (entries) => read(openApi(Object.fromEntries(entries))).operations.map(({ id }) => id)
    expect(idsOf(paths)).toEqual(['GET /a', 'repos/create', 'GET /b', 'POST /b', 'GET /c', 'PUT /c'])
    expect(idsOf(paths.toReversed()).sort()).toEqual(idsOf(paths).sort())
  })

  test("has its path's parameters unless it replaces them, and one for every gap in its path", () => {
    const parameters = [
      { name: 'id', in: 'path', schema: text },
      { name: 'X-Size', in: 'header', schema: text },
    ]
    const get = {
      parameters: [
        { name: 'x-size', in: 'header', schema: whole },
        { name: 'id', in: 'query', schema: text },
      ],
    }
    expect(read(openApi({ '/{shop}/{id}': { parameters, get } })).operations[0].parameters).toMatchObject([
      { name: 'shop', in: 'path', required: true },
      { name: 'id', in: 'path', required: true },
      { name: 'x-size', type: 'number' },
      { name: 'id', in: 'query' },
    ])
  })

  test('does not ask for the credential, but does for a token that is something else', () => {
    const parameter = (name, place, description) => ({ name, in: place, required: true, schema: text, description })
    const parameters = [
      parameter('x-key', 'header'),
      parameter('access_token', 'query', 'Authentication token. Requires a scope.'),
      parameter('token', 'query', 'The token of an invitation.'),
    ]
    const securitySchemes = { key: { type: 'apiKey', in: 'header', name: 'X-Key' } }
    const description = readOne({ parameters }, { security: [{ key: [] }], components: { securitySchemes } })
    expect(names(description.operations[0].parameters.filter(({ required }) => required))).toEqual(['token'])
    expect(description.leftOut).toHaveLength(2)
  })

  test('says of all that cannot be sent that it is left out', () => {
    const parameters = [
      { name: 'Accept', in: 'header' },
      { name: 'authorization', in: 'header', required: true },
      { name: 'gone', in: 'path' },
      { name: 'all', in: 'querystring' },
      { in: 'query' },
    ]
    const item = {
      options: {},
      additionalOperations: { COPY: {} },
      get: { parameters, requestBody: json(text), callbacks: { done: {} } },
    }
    const description = read(openApi({ '/a': item }, { openapi: '3.2.0', webhooks: { paid: {} } }))
    expect(description.operations).toEqual([{ id: 'GET /a', summary: '', method: 'GET', path: '/a', parameters: [] }])
    const placesOf = (isWhole) =>
      description.leftOut.filter((one) => one.isWhole === isWhole).flatMap(({ places }) => places)
    expect(placesOf(true)).toEqual(['#/paths/~1a/options', '#/paths/~1a/additionalOperations/COPY'])
    expect(placesOf(false).sort()).toEqual([
      '#/paths/~1a/get',
      '#/paths/~1a/get/callbacks/done',
      ...parameters.map((_, n) => `#/paths/~1a/get/parameters/${n}`),
      '#/webhooks/paid',
    ])
  })

  test.each([
    [{ 200: content('application/pdf') }, { accept: 'application/pdf', reply: { type: 'file' } }],
    [{ 200: content('*/*', { ...text, format: 'binary' }) }, { reply: { type: 'file' } }],
    [{ 200: content('*/*', whole) }, { reply: { type: 'number' } }],
    [{ '2XX': content('text/csv') }, { accept: 'text/csv', reply: { type: 'text' } }],
    [{ 204: {}, default: json(text) }, {}],
    [
      { 200: { content: { 'application/xml': {}, ...json(whole).content } } },
      { accept: 'application/json', reply: { type: 'number' } },
    ],
  ])('takes its reply from the first good response (%#)', (responses, expected) => {
    const { accept, reply } = readOne({ responses }).operations[0]
    expect({ accept, reply }).toEqual(expected)
  })
})

describe('the suggested connection', () => {
  test("has the server's variables filled in", () => {
    const servers = [
      { url: 'https://{region}.shop.test/{v}/', variables: { region: { default: 'eu' }, v: { default: 'v2' } } },
    ]
    expect(readOne({}, { servers }).suggestion).toEqual({
      title: 'Shop',
      baseUrl: 'https://eu.shop.test/v2',
      auth: { type: 'none' },
    })
    const old = swagger({ '/a': { get: {} } }, { host: 'shop.test', basePath: '/v1', schemes: ['http', 'https'] })
    expect(read(old).suggestion.baseUrl).toBe('https://shop.test/v1')
  })

  test('gets no operation of another host, which a connection to that host gets', () => {
    const at = (url) => ({ get: { servers: [{ url }] } })
    const paths = {
      '/a': { get: {} },
      '/b': { get: {} },
      '/c': at('https://shop.test/v2'),
      '/d': at('https://files.shop.test'),
    }
    const source = openApi(paths, { servers: [{ url: 'https://shop.test' }] })
    expect(read(source).operations.map(({ path }) => path)).toEqual(['/a', '/b', '/v2/c'])
    expect(read(source).leftOut).toMatchObject([{ isWhole: true, places: ['#/paths/~1d/get'] }])
    expect(read(source, 'https://files.shop.test/').operations.map(({ path }) => path)).toEqual(['/d'])
  })

  test.each([
    [{ type: 'http', scheme: 'Bearer' }, { type: 'bearer' }],
    [{ type: 'basic' }, { type: 'basic' }],
    [
      { type: 'apiKey', in: 'query', name: 'key' },
      { type: 'api_key', in: 'query', name: 'key' },
    ],
    [
      { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token' } } },
      { type: 'oauth_client', tokenUrl: 'https://shop.test/token', scope: 'read' },
    ],
    [
      { type: 'oauth2', flow: 'accessCode', authorizationUrl: 'https://id.test/a', tokenUrl: 'https://id.test/t' },
      { type: 'oauth_code', authorizeUrl: 'https://id.test/a', tokenUrl: 'https://id.test/t' },
    ],
  ])('signs in as the scheme says, passing over one that it cannot use (%#)', (scheme, auth) => {
    const securitySchemes = { digest: { type: 'http', scheme: 'digest' }, scheme }
    const description = readOne(
      { security: [{ digest: [] }, { scheme: ['read'] }] },
      { servers: [{ url: 'https://shop.test/v1' }], components: { securitySchemes } },
    )
    expect(description.suggestion.auth).toMatchObject(auth)
    expect(reasons(description)).toEqual([expect.stringContaining('#/components/securitySchemes/digest')])
  })
})
