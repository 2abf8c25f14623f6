// A short way to write descriptions in tests.
export const text = { type: 'string' }
export const whole = { type: 'integer' }
export const listOf = (items) => ({ type: 'array', items })
export const objectOf = (properties, more = {}) => ({ type: 'object', properties, ...more })
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
export const content = (mediaType, schema, more = {}) => ({ content: { [mediaType]: { schema, ...more } } })
export const json = (schema) => content('application/json', schema)
export const replying = (schema) => ({ responses: { 200: json(schema) } })

const info = { title: 'Shop', version: '1' }
export const openApi = (paths, more = {}) => ({ openapi: '3.1.0', info, paths, ...more })
export const swagger = (paths, more = {}) => ({ swagger: '2.0', info, paths, ...more })
