import { runtime } from '../../runtime/current'
import { access } from './access'
import { bulkStarts } from './bulk-starts'
import type { Area } from './call'
import { connections } from './connections'
import { demo } from './demo'
import { type Description, describe } from './document'
import { erasure } from './erasure'
import { forms } from './forms'
import { keys } from './keys'
import { mails } from './mail'
import { people } from './people'
import { repair } from './repair'
import { reports } from './reports'
import { requests } from './requests'
import { tasks } from './tasks'
import { testing } from './testing'
import { transfer } from './transfer'
import { triggers } from './triggers'
import { versions } from './versions'
import { workflows } from './workflows'

export const areas: Area[] = [
  requests,
  forms,
  bulkStarts,
  tasks,
  workflows,
  versions,
  testing,
  transfer,
  triggers,
  connections,
  repair,
  reports,
  erasure,
  people,
  access,
  keys,
  mails,
  demo,
]

let written: Description | undefined

export function describeApi(): Description {
  written ??= describe(areas, `${runtime().config.publicUrl}/api/v1`)
  return written
}
