// Writes the calls of every area as an OpenAPI 3.1 description.
import { z } from 'zod'
import { type Scope, scopesFor } from '../../../key-scopes'
import { jsonObject } from '../../../workflow/file'
import type { Area, Bytes, Call } from './call'
import { refusal } from './replies/common'

export type JsonSchema = z.core.JSONSchema.JSONSchema
export type Content = Record<string, { schema?: JsonSchema; example?: unknown }>

interface Parameter {
  name: string
  in: 'path' | 'query' | 'header'
  required: boolean
  description?: string
  schema: JsonSchema
}

export interface Operation {
  operationId: string
  tags: [string]
  summary: string
  description?: string
  /** Any one of them is enough. */
  security: { key: [Scope] }[]
  'x-needs'?: Call['needs']
  /** The name of a file that the example sends or saves. */
  'x-example-file'?: string
  parameters: Parameter[]
  requestBody?: { required: boolean; description?: string; content: Content }
  responses: Record<string, { description: string; content?: Content }>
}

export interface Description {
  openapi: string
  info: { title: string; version: string; description: string }
  servers: { url: string }[]
  tags: Pick<Area, 'name' | 'description'>[]
  paths: Record<string, Record<string, Operation>>
  components: { schemas: Record<string, JsonSchema>; securitySchemes: Record<string, object> }
}

const CONVENTIONS =
  'Bodies are JSON in UTF-8, and integers keep every digit. Times are ISO 8601, in UTC. ' +
  'A list is `{ items, next }`: pass `next` as `after`. An error is `{ error: { code, message } }`.'

const usualNotes: Record<string, string> = {
  limit: 'How many items a page holds.',
  after: 'The `next` of the reply before.',
  reason: 'Kept in the request’s history.',
  note: 'Kept in the workflow’s history.',
}

const failure = z.object({ error: refusal }).meta({ id: 'Error' })

export function describe(areas: Area[], serverUrl: string): Description {
  const writer = new OperationWriter()
  const paths: Description['paths'] = {}
  for (const { name, calls } of areas) {
    for (const [route, call] of Object.entries(calls)) {
      const [method = '', path = ''] = route.split(' ')
      paths[path] = { ...paths[path], [method.toLowerCase()]: writer.operationOf(name, path, call) }
    }
  }
  const key = {
    type: 'http',
    scheme: 'bearer',
    description: 'An API key. Each call lists the scopes that may make it.',
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Throughline', version: '1', description: CONVENTIONS },
    servers: [{ url: serverUrl }],
    tags: areas.map(({ name, description }) => ({ name, description })),
    paths,
    components: { schemas: writer.schemas, securitySchemes: { key } },
  }
}

const isBytes = (content: z.ZodType | Bytes): content is Bytes => 'mediaType' in content

class OperationWriter {
  /** Those that have a name, or that hold themselves. */
  readonly schemas: Record<string, JsonSchema> = {}

  operationOf(area: string, path: string, call: Call): Operation {
    const { id, summary, description, access, needs, body, reply } = call
    return {
      operationId: id,
      tags: [area],
      summary,
      description,
      security: access === 'none' ? [] : scopesFor(access).map((scope) => ({ key: [scope] })),
      'x-needs': needs,
      'x-example-file': [body, reply].flatMap((content) => (content && isBytes(content) ? content.file : []))[0],
      parameters: this.#parametersOf(path, call),
      requestBody: body && this.#bodyOf(body, call),
      responses: { ...this.#replyOf(call), ...this.#errorsOf(path, call) },
    }
  }

  #parametersOf(path: string, { id, query, headers = {}, notes = {} }: Call): Parameter[] {
    const { properties = {}, required = [] } = query ? this.#convert(query, id) : {}
    const inPath = path.match(/(?<={)\w+/g) ?? []
    const schema = { type: 'string' } as const
    return [
      ...inPath.map((name): Parameter => ({ name, in: 'path', required: true, description: notes[name], schema })),
      ...Object.entries(properties).map(([name, schema]): Parameter => {
        const description = notes[name] ?? usualNotes[name]
        return { name, in: 'query', required: required.includes(name), description, schema: schema as JsonSchema }
      }),
      ...Object.entries(headers).map(
        ([name, description]): Parameter => ({ name, in: 'header', required: false, description, schema }),
      ),
    ]
  }

  #bodyOf(body: z.ZodType | Bytes, { id, notes = {}, example }: Call): Operation['requestBody'] {
    if (isBytes(body)) return { required: true, description: body.description, content: { [body.mediaType]: {} } }
    const schema = this.#convert(body, id)
    for (const { properties = {} } of schema.anyOf ?? [schema]) {
      for (const [name, property] of Object.entries(properties)) {
        const description = notes[name] ?? usualNotes[name]
        if (description) properties[name] = { ...(property as JsonSchema), description }
      }
    }
    // No body counts as `{}`.
    return { required: !body.safeParse({}).success, content: { 'application/json': { schema, example } } }
  }

  #replyOf({ id, reply, status, unfinished }: Call): Operation['responses'] {
    if (!reply) return { [status ?? 204]: { description: 'Done. The reply has no body.' } }
    const answer = isBytes(reply)
      ? { description: reply.description, content: { [reply.mediaType]: {} } }
      : { description: 'Done.', content: this.#jsonOf(reply, `${id}Reply`) }
    const early = unfinished && { description: 'The wait ran out first.', content: this.#jsonOf(unfinished, id) }
    return { [status ?? 200]: answer, ...(early && { 202: early }) }
  }

  #errorsOf(path: string, { access, query, body, errors = {} }: Call): Operation['responses'] {
    const usual: Record<string, string | false | undefined> = {
      400: body && !isBytes(body) && 'The body is not JSON.',
      401: access !== 'none' && 'There is no valid key. `key_expired`: it has expired.',
      403:
        access !== 'none' && access !== 'any' && 'The caller may not do this. `insufficient_scope`: the key may not.',
      404: path.includes('{') && 'It does not exist, or the caller may not see it.',
      413: body && 'The body is over its limit.',
      422: (query || body) && 'The input is refused.',
      503: 'The database is unreachable or full, or a start finds the server `overloaded`. Send again after `Retry-After`.',
    }
    const particular: Record<string, string | undefined> = errors
    const content = this.#jsonOf(failure, 'Error')
    const described = Object.keys({ ...usual, ...particular }).flatMap((status) => {
      const description = [usual[status], particular[status]].filter(Boolean).join(' ')
      return description ? [[status, { description, content }]] : []
    })
    return Object.fromEntries(described)
  }

  #jsonOf(schema: z.ZodType, name: string): Content {
    return { 'application/json': { schema: this.#convert(schema, name) } }
  }

  /** As an input even for a reply, since zod would otherwise forbid the fields that a later release adds. */
  #convert(schema: z.ZodType, name: string): JsonSchema {
    // In a list, a schema that has a name or holds itself comes out as a reference too.
    const written = z.toJSONSchema(z.array(schema), {
      io: 'input',
      unrepresentable: ({ zodSchema }) => (Object.is(zodSchema, jsonObject) ? { type: 'object' } : {}),
    })
    const moved = JSON.stringify(written)
      .replaceAll('"#/$defs/', '"#/components/schemas/')
      .replace(/__schema(?=\d+")/g, `${name}Part`)
    const { items, $defs } = JSON.parse(moved)
    Object.assign(this.schemas, $defs)
    return items
  }
}
