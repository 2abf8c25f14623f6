import { join } from 'node:path'
import { createAuth } from '../auth/better-auth'
import { prepareFirstAdmin } from '../auth/first-admin'
import type { Config, Installation } from '../config'
import { claimDataFolder, readOrMakeMasterKey } from '../db/data-folder'
import { openDatabase } from '../db/open'
import { createOutbound } from '../outbound'
import { createSandbox } from '../sandbox'
import { CallbackUrls } from './callback-urls'
import type { Runtime } from './current'
import { Dispatcher } from './dispatcher'
import { lookUp } from './lookups'
import { Plans } from './plans'
import { recoverInterruptedSteps } from './recovery'
import { WakeTimer } from './timer'
import { Watchers } from './watchers'
import { Workers } from './workers'

const SHUTDOWN_GRACE_MS = 5000

export async function startRuntime(config: Config, installation: Installation): Promise<Runtime> {
  const outbound = createOutbound({ allowHosts: config.allowHosts })
  const sandbox = createSandbox({ workerFile: installation.sandboxWorker })
  const releaseDataFolder = claimDataFolder(config.dataFolder)
  const db = await openDatabase(
    join(config.dataFolder, 'throughline.db'),
    join(installation.root, 'prisma/migrations/sqlite'),
  )

  const plans = new Plans(db)
  const secret = config.secret ?? readOrMakeMasterKey(config.dataFolder)
  const callbackUrls = new CallbackUrls(config.publicUrl, secret)
  const dispatcher = new Dispatcher(db, plans, { limits: config.limits, callbackUrl: callbackUrls.urlOf })
  const workers = new Workers(dispatcher, (work, options) => {
    if (work.type === 'people') return lookUp(db, work)
    return work.type === 'http' ? outbound.send(work, options) : sandbox.run(work, options)
  })
  const timer = new WakeTimer(db, dispatcher)
  const watchers = new Watchers()

  dispatcher.commits.on('commit', ({ requestId, standing, effects, admitted }) => {
    workers.carryOut(requestId, effects)
    if (standing.wakeAt !== null) timer.armFor(standing.wakeAt)
    if (admitted.length > 0) timer.armFor(Date.now())
    if (standing.status !== 'running') watchers.announce(requestId, 'settled')
    watchers.announce(requestId, 'changed')
  })
  await recoverInterruptedSteps(db, dispatcher)
  timer.armFor(Date.now())

  return {
    config,
    db,
    plans,
    dispatcher,
    timer,
    watchers,
    callbackUrls,
    auth: createAuth(db, secret, config.publicUrl),
    setupToken: await prepareFirstAdmin(db, config.adminKey),
    stop: async () => {
      await Promise.all([timer.stop(), workers.stop(SHUTDOWN_GRACE_MS)])
      await dispatcher.drained()
      await Promise.all([outbound.close(), sandbox.close(), db.$disconnect()])
      releaseDataFolder()
    },
  }
}
