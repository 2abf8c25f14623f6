import { stepId } from '../../engine'
import { limits } from '../../limits'
import { createAuth } from '../auth/better-auth'
import { addBuiltInAccounts } from '../auth/built-in-accounts'
import { createAdminWithKey, setupTokenOf } from '../auth/first-admin'
import { openMasterKey } from '../auth/master-key'
import { PasswordLinks } from '../auth/password-links'
import { signOnPlugin } from '../auth/sign-on/plugin'
import { Vault } from '../auth/vault'
import { createBpmnReader } from '../bpmn'
import { Calls } from '../calls'
import type { Config, Installation } from '../config'
import { NOT_DUE } from '../db/driver'
import { createDescriptionReader } from '../descriptions'
import { Post } from '../mail/post'
import { sendStepMail } from '../mail/step-mail'
import { createOutbound } from '../outbound'
import { createSandbox } from '../sandbox'
import { createSheetReader } from '../sheets'
import { startTelemetry } from '../telemetry'
import { Alarm } from './alarm'
import type { Backend, News } from './backend'
import { Backlog } from './backlog'
import { CallbackUrls } from './callback-urls'
import { Chores } from './chores'
import type { Runtime } from './current'
import { type Committed, Dispatcher } from './dispatcher'
import { keepHeapSmall } from './heap'
import { Intake } from './intake'
import { lookUpLater } from './lookups'
import { Plans } from './plans'
import { createPracticeHost } from './practice-host'
import { Room } from './room'
import { StallRegistry } from './stall-registry'
import { Watchers } from './watchers'
import { type Performer, Workers } from './workers'

const LONGEST_CHORE_PAUSE_MS = 10_000

export async function startRuntime(config: Config, installation: Installation): Promise<Runtime> {
  keepHeapSmall()
  const backend = await openBackend(config, installation)
  const { db } = backend
  const masterKey = await openMasterKey(config, backend)
  const { secret } = masterKey
  await addBuiltInAccounts(db)
  if (config.adminKey) await createAdminWithKey(db, config.adminKey)

  const sandbox = createSandbox({ workerFile: installation.sandboxWorker })
  const plans = new Plans(db)
  const room = new Room(config.concurrency)
  const watchers = new Watchers()
  const scheduleAlarm = new Alarm()
  const chores = new Chores(Math.min(config.leaseMs / 3, LONGEST_CHORE_PAUSE_MS))
  const callbackUrls = new CallbackUrls(config.publicUrl, masterKey)
  const passwordLinks = new PasswordLinks(config.publicUrl, secret)
  const post = new Post(db, backend.isShared, passwordLinks, config)
  const dispatcher = new Dispatcher(
    backend,
    plans,
    { limits: config.limits, callbackUrl: callbackUrls.urlOf },
    room,
    config.leaseMs,
    post.hasSmtp,
  )
  const practiceHost = createPracticeHost(dispatcher, callbackUrls)
  const outbound = createOutbound({ allowHosts: config.allowHosts, practiceHost })
  const vault = new Vault(secret)
  const calls = new Calls(db, vault, outbound)
  const perform: Performer = async (work, options) => {
    if (work.type === 'people') return lookUpLater(db, work, options.requestId)
    if (work.type === 'mail') return sendStepMail(post, work, options)
    if (work.type === 'query') return calls.query(work, options)
    if (work.type === 'script') return sandbox.run(work, options)
    const { requestId, step } = options
    if (!telemetry?.tracing || !requestId || !step) return calls.http(work, options)
    return calls.http(work, { ...options, traceParent: await telemetry.tracing.traceParentOf(requestId, step) })
  }
  const workers = new Workers(dispatcher, perform)
  const stallRegistry = new StallRegistry(backend, dispatcher, workers, config.leaseMs)
  const workload = { capacity: config.concurrency, underWay: () => workers.leases().length }
  const telemetry = await startTelemetry(config.telemetry, dispatcher, workload)

  const hear = (news: News): void => {
    if ('abort' in news) workers.abort(news.abort)
    else if ('rescheduled' in news) scheduleAlarm.ring()
    else if ('settled' in news) watchers.announce(news.settled, 'settled')
    else watchers.announce(news.changed, 'changed')
  }
  dispatcher.commits.on('commit', (committed) => {
    const { requestId, effects, leaseUntil, due, admitted } = committed
    for (const effect of effects) if (effect.type === 'perform') workers.begin(requestId, effect, leaseUntil)
    backend.notice(requestId, due)
    if (committed.hasNotices) post.wake()
    for (const other of admitted) backend.notice(other, { ...NOT_DUE, wakeAt: Date.now() })
    for (const news of newsOf(committed)) {
      hear(news)
      backend.tell(news)
    }
  })
  await post.start()
  await stallRegistry.start()
  await backend.start({
    hear,
    room,
    wake: (requestId, instruction = { type: 'wake' }) => dispatcher.dispatch(requestId, instruction),
  })

  return {
    config,
    db,
    backend,
    plans,
    dispatcher,
    intake: new Intake(),
    backlog: new Backlog(backend.driver, config.maxBacklog),
    watchers,
    scheduleAlarm,
    chores,
    perform,
    vault,
    calls,
    readBpmn: createBpmnReader(installation.bpmnWorker),
    readDescription: createDescriptionReader(installation.descriptionWorker),
    readSheets: createSheetReader(installation.sheetWorker),
    callbackUrls,
    post,
    passwordLinks,
    tracing: telemetry?.tracing,
    auth: createAuth(db, secret, config, signOnPlugin(db, config.signOn, config.publicUrl)),
    setupToken: setupTokenOf(secret),
    stop: async () => {
      room.close()
      // A commit that is under way may still launch work, which then has its share of the grace.
      await Promise.all([
        backend.stopJobs(),
        post.stop(),
        Promise.all([scheduleAlarm.stop(), chores.stop()])
          .then(() => dispatcher.drained())
          .then(() => workers.stop(limits.shutdownGraceMs)),
      ])
      stallRegistry.stop()
      await dispatcher.drained()
      await telemetry?.stop()
      await Promise.all([calls.close(), outbound.close(), sandbox.close(), backend.close()])
    },
  }
}

/** Loaded on demand, so that a process holds only the drivers of its own database. */
async function openBackend(config: Config, installation: Installation): Promise<Backend> {
  if (!config.databaseUrl) return (await import('./embedded-backend')).openEmbeddedBackend(config, installation)
  return (await import('./postgres-backend')).openPostgresBackend(config.databaseUrl, config, installation)
}

function* newsOf({ requestId, isNew, effects, isSettled, concernsSubmitter }: Committed): Iterable<News> {
  if (isNew) return
  for (const { type, step } of effects) if (type === 'abort') yield { abort: stepId(requestId, step) }
  if (isSettled) yield { settled: requestId }
  if (concernsSubmitter) yield { changed: requestId }
}
