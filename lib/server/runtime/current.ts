import type { Auth } from '../auth/better-auth'
import type { PasswordLinks } from '../auth/password-links'
import type { Vault } from '../auth/vault'
import type { BpmnReader } from '../bpmn'
import type { Calls } from '../calls'
import type { Config } from '../config'
import type { Db } from '../db/types'
import type { DescriptionReader } from '../descriptions'
import type { Post } from '../mail/post'
import type { SheetReader } from '../sheets'
import type { Tracing } from '../telemetry/tracing'
import type { Alarm } from './alarm'
import type { Backend } from './backend'
import type { Backlog } from './backlog'
import type { CallbackUrls } from './callback-urls'
import type { Chores } from './chores'
import type { Dispatcher } from './dispatcher'
import type { Intake } from './intake'
import type { Plans } from './plans'
import type { Watchers } from './watchers'
import type { Performer } from './workers'

/** What there is one of in a process. */
export interface Runtime {
  config: Config
  db: Db
  auth: Auth
  plans: Plans
  dispatcher: Dispatcher
  backend: Backend
  intake: Intake
  backlog: Backlog
  watchers: Watchers
  scheduleAlarm: Alarm
  chores: Chores
  /** Does work that belongs to no request, for a test. */
  perform: Performer
  vault: Vault
  calls: Calls
  readBpmn: BpmnReader
  readSheets: SheetReader
  readDescription: DescriptionReader
  callbackUrls: CallbackUrls
  post: Post
  passwordLinks: PasswordLinks
  /** Undefined unless traces are configured. */
  tracing: Tracing | undefined
  /** The secret of the set-up link, which works for as long as there is no user. */
  setupToken: string
  stop(): Promise<void>
}

// Next loads a module once per bundle, so a module's own variable would not be shared.
const KEY = Symbol.for('throughline.runtime')
const holder = globalThis as { [KEY]?: Runtime }

export function setRuntime(started: Runtime): void {
  holder[KEY] = started
}

export function runtime(): Runtime {
  const started = holder[KEY]
  if (!started) throw new Error('The runtime has not been started. Use `npm start` or `npm run dev`.')
  return started
}
