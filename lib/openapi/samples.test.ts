// Descriptions that others wrote. They are kept outside the project, and their servers are never called.
import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { toPayload } from '../nodes/call/body'
import { operationSchema } from '../nodes/call/operation'
import { targetOf } from '../nodes/call/target'
import { readDescription } from './index'

const FOLDER = '../shared/samples/openapi'
const FILE = { id: 'f', name: 'a.pdf', type: 'application/pdf', size: 1 }

function exampleOf({ type, item, fields = [], choices }) {
  if (type === 'list') return [exampleOf(item ?? {})]
  if (type === 'object') return Object.fromEntries(fields.map((field) => [field.name, exampleOf(field)]))
  return choices?.[0] ?? { number: 7, boolean: true, file: FILE }[type] ?? 'a b'
}

test.skipIf(!existsSync(FOLDER)).each([
  ['petstore.yaml', 19, 'api_key'],
  ['slack_web_openapi_v2_without_examples.json', 174, 'oauth_code'],
  ['twilio_api_v2010.json', 197, 'basic'],
])('every operation of %s is imported, and can be turned into a call', (name, count, auth) => {
  const { operations, leftOut, suggestion } = readDescription(readFileSync(`${FOLDER}/${name}`))
  expect(new Set(operations.map(({ id }) => id)).size).toBe(count)
  expect(leftOut.filter(({ isWhole }) => isWhole)).toEqual([])
  expect(suggestion.auth.type).toBe(auth)

  for (const operation of operations) {
    const { parameters, body } = operationSchema.parse(operation)
    const { url, query } = targetOf(operation, (setting) =>
      exampleOf(parameters.find(({ name }) => setting.split(':').at(-1) === name)),
    )
    expect(url).toMatch(/^\/[^{} ]*$/)
    expect(query).toHaveLength(parameters.filter((parameter) => parameter.in === 'query').length)
    if (body) expect(toPayload(exampleOf(body), body).mediaType).toBe(body.mediaType)
    expect(
      [...parameters, ...(body?.fields ?? [])].filter(({ name, required }) => name === 'token' && required),
    ).toEqual([])
  }
})
