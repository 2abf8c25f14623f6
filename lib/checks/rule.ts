import type { Draft } from './draft'

export interface Finding {
  /** Null where it is about the workflow as a whole. */
  node: string | null
  /** The path in the node's config, or in the file where there is no node. */
  setting?: string
  /** Says what is wrong and how to fix it. */
  message: string
}

export interface Problem extends Finding {
  code: string
}

export interface Rule {
  code: string
  /** An error refuses publishing. A warning does not. */
  severity: 'error' | 'warning'
  find(draft: Draft): Iterable<Finding>
}
