import type { Document } from './document'
import type { Place } from './place'
import type { ValueTypes } from './value-types'

/** One operation, as it is being read. */
export interface Reading {
  document: Document
  types: ValueTypes
  /** Its entry under `paths`. */
  pathItem: Place
  operation: Place
  path: string
}
