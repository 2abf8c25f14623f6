import { limits } from '../../limits'
import { log } from '../log'
import type { Runtime } from './current'

/** An unreachable database must not keep a process from ending. What it leaves is recovered by its lease. */
const LONGEST_STOP_MS = 3 * limits.shutdownGraceMs

export function stopOnSignal(runtime: Runtime, stopListening?: () => void): void {
  let isStopping = false
  const stop = async (): Promise<void> => {
    // npm passes a signal on, so Ctrl+C arrives twice.
    if (isStopping) return
    isStopping = true
    setTimeout(() => process.exit(1), LONGEST_STOP_MS)
    stopListening?.()
    await runtime.stop().catch((error) => log.error({ error }, 'The process did not stop cleanly'))
    process.exit(0)
  }
  // A driver's stray rejection while the database is down must not take every call in flight with it.
  process.on('unhandledRejection', (error) => log.error({ error }, 'A promise was rejected unheard'))
  process.on('SIGINT', stop).on('SIGTERM', stop)
}
