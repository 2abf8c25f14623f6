import Ajv from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { expect } from 'vitest'

/** The description lets a reply gain fields. Here, a field that it does not name is a failure. */
const closed = (_, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value

/** Calls the API by the routes of its own description, and holds every reply to what that says. */
export async function describedApi(api) {
  const description = JSON.parse((await api.send('GET', '/openapi.json')).text, closed)
  const ajv = addFormats(new Ajv({ strict: false, validateSchema: false })).addSchema(description, 'api')

  /** `values` fill the path. Those that are left are the query. */
  return async function call(route, values = {}, body = undefined) {
    const [method, path] = route.split(' ')
    const query = new URLSearchParams(Object.entries(values).filter(([name]) => !path.includes(`{${name}}`)))
    const reply = await api.send(method, `${path.replace(/{(\w+)}/g, (_, name) => values[name])}?${query}`, body)
    const described = description.paths[path][method.toLowerCase()].responses[reply.status]
    expect(described, `${route} answered ${reply.status}: ${reply.text}`).toBeDefined()
    expect(Boolean(described.content), route).toBe(reply.text !== '')
    if (described.content) {
      const steps = [
        'paths',
        path,
        method.toLowerCase(),
        'responses',
        reply.status,
        'content',
        'application/json',
        'schema',
      ]
      const pointer = steps.map((step) => encodeURIComponent(String(step).replaceAll('/', '~1'))).join('/')
      const fits = ajv.getSchema(`api#/${pointer}`)
      expect(fits(reply.body) ? [] : fits.errors, route).toEqual([])
    }
    return reply
  }
}
