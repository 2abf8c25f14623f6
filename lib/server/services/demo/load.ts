import type { Actor } from '../../auth/actor'
import { newDemoTag } from '../../auth/demo-names'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { requireAdmin } from '../rights'
import { changeGroup } from '../users/groups'
import { addPeople, groupOf, teams } from './people'
import { begin, playAll } from './play'
import { record } from './record'
import { clearAway } from './remove'
import { silentVendor, storiesAmongStaff, storiesForAdmin } from './stories'
import { getDemo, inTurn, type Turn } from './turn'
import type { DemoStatus } from './views'
import { publishCopies } from './workflows'

const PERCENT_BEFORE_REQUESTS = 25

/** Ends when it is loaded. Asking again changes nothing. */
export async function loadDemo(admin: Actor): Promise<DemoStatus> {
  requireAdmin(admin, 'manage the demo company')
  await inTurn('loading', (turn) => load(admin, turn))
  return getDemo(admin)
}

async function load(admin: Actor, turn: Turn): Promise<void> {
  const { db } = runtime()
  const isInterrupted = (await db.demoPart.count()) > 0
  if (isInterrupted) await clearAway(admin, { report: () => turn.report('Clearing away an earlier try', 0) })

  const tag = newDemoTag()
  await turn.report('Adding people', 5)
  const company = { tag, people: await addPeople(admin, tag) }
  await turn.report('Publishing workflows', 10)
  await publishCopies(admin, tag)

  const [amongStaff, forAdmin] = [storiesAmongStaff(), storiesForAdmin()]
  const percentEach = (100 - PERCENT_BEFORE_REQUESTS) / (amongStaff.length + forAdmin.length)
  let played = 0
  const report = (): Promise<void> =>
    turn.report('Running requests', Math.floor(PERCENT_BEFORE_REQUESTS + percentEach * played++))
  await report()
  await playAll(company, amongStaff, report)

  // Only now, so that they are not asked, and mailed, about all that the others have settled.
  await record(db, 'member', [admin.id])
  for (const team of teams) {
    if (team !== 'staff') await changeGroup(admin, groupOf(team, tag), { add: [admin.email] })
  }
  await playAll(company, forAdmin, report)
  await begin(company, silentVendor)
  await audit(db, admin, { action: 'demo_loaded' })
}
