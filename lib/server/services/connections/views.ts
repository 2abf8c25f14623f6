import type { ConnectionSettings, SecretName } from '../../../nodes/call/connection'
import type { Person } from '../../../nodes/kind'

export interface ConnectionSummary {
  name: string
  title: string
  kind: ConnectionSettings['kind']
  address: string
  owner: Person
  /** The keys of the workflows that it is granted to. */
  workflows: string[]
  operationCount: number
  /** What must be done before a call can go through it. */
  lacks: 'credentials' | 'sign_in' | null
  canManage: boolean
  revision: number
  updatedAt: string
}

export interface ConnectionView extends ConnectionSummary {
  settings: ConnectionSettings
  /** Which secrets are stored. Nothing gives their values. */
  secretsSet: SecretName[]
  /** The live versions that use it, themselves or through a sub-workflow. */
  usedBy: ConnectionUser[]
  /** Of a sign-in for which the provider gave no refresh token. */
  signInEndsAt: string | null
}

export interface ConnectionUser {
  workflow: string
  workflowName: string
  /** Otherwise only a sub-workflow of it does, and that is the one that needs the grant. */
  isDirect: boolean
}

export interface ConnectionTest {
  ok: boolean
  /** Of a failure, as a step would have it. */
  code?: string
  message: string
  /** What the other side said, without secrets. */
  detail?: string
  tookMs: number
}
