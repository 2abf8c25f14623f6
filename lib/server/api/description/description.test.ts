import { validate } from '@scalar/openapi-parser'
import { expect, test } from 'vitest'
import { everyCall } from '../../../../e2e/support/routes'
import { areas } from '.'
import { describe } from './document'

const calls = areas.flatMap((area) => Object.entries(area.calls))
const description = JSON.parse(JSON.stringify(describe(areas, 'https://throughline.example/api/v1')))
const operationAt = (route) => description.paths[route.split(' ')[1]][route.split(' ')[0].toLowerCase()]

test('every route has one entry, and every entry a route', () => {
  const routes = everyCall()
    .filter(([, path]) => path !== '/[...unknown]')
    .map(([method, path]) => `${method} ${path.replace(/\[(\w+)\]/g, '{$1}')}`)
  expect(calls.map(([route]) => route).sort()).toEqual(routes.sort())
  expect(new Set(calls.map(([, { id }]) => id)).size).toBe(calls.length)
})

test('it is valid OpenAPI 3.1, and every reference leads somewhere', async () => {
  expect(await validate(structuredClone(description))).toMatchObject({ valid: true, version: '3.1', errors: [] })
  const references = new Set(JSON.stringify(description).match(/(?<="\$ref":")[^"]+/g))
  const named = Object.keys(description.components.schemas).map((name) => `#/components/schemas/${name}`)
  expect([...references].sort()).toEqual(named.sort())
})

test('the body of every example is one that its service takes', () => {
  const refused = calls.filter(([, { body, example = {} }]) => body?.safeParse?.(example).success === false)
  expect(refused.map(([route]) => route)).toEqual([])
})

test('every note is about a parameter or a field that exists', () => {
  const unused = calls.flatMap(([route, { notes = {} }]) => {
    const written = JSON.stringify(operationAt(route))
    return Object.entries(notes).flatMap(([name, note]) =>
      written.includes(JSON.stringify(note)) ? [] : `${route} ${name}`,
    )
  })
  expect(unused).toEqual([])
})

test('parameters carry the types and limits that the service enforces', () => {
  const parameter = (name) => operationAt('GET /requests').parameters.find((each) => each.name === name)
  expect(parameter('limit')).toMatchObject({ required: false, schema: { type: 'integer', maximum: 500, default: 50 } })
  expect(parameter('state').schema.enum).toEqual(['open', 'closed'])
  expect(operationAt('POST /keys').requestBody.content['application/json'].schema.required).toEqual(['name', 'scope'])
})
