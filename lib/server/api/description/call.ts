import type { z } from 'zod'
import type { Access } from '../../../key-scopes'
import type { Right } from '../../../rights'

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

/** A role, a right on the workflow, or as `editor` the right to edit any. */
export type Need = 'admin' | 'author' | 'editor' | Right

/** A body or a reply that is not JSON. */
export interface Bytes {
  mediaType: string
  description: string
  /** For the example. */
  file: string
}

/** One method of one route. `query` and `body` are the schemas that its service parses with. */
export interface Call {
  /** Names it in generated clients. */
  id: string
  summary: string
  description?: string
  /** As its route says. `none`: the address is itself the credential, or is public. */
  access: Access | 'none'
  /** All of them, if not every user may. */
  needs?: Need[]
  query?: z.ZodObject
  headers?: Record<string, string>
  body?: z.ZodType | Bytes
  /** A body to send. Every call with a body that has required fields has one. */
  example?: unknown
  /** What parameters and fields of the body mean, by name. */
  notes?: Record<string, string>
  /** Without one, the status is 204. */
  reply?: z.ZodType | Bytes
  status?: 201
  /** The reply, with 202, when a wait ran out first. */
  unfinished?: z.ZodType
  /** By status, the causes besides those that every call has. */
  errors?: Partial<Record<400 | 401 | 403 | 404 | 409 | 412 | 422 | 429, string>>
}

export interface Area {
  name: string
  description: string
  calls: Record<`${Method} /${string}`, Call>
}

export const spreadsheet: Bytes = {
  mediaType: 'application/octet-stream',
  description: 'A CSV or xlsx file.',
  file: 'rows.csv',
}
