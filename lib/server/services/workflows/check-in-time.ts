import { runInNewContext } from 'node:vm'
import type { CheckReport } from '../../../checks'
import { limits } from '../../../limits'

/** TypeScript's grammar lets a short script take hours to parse. `vm` is used only because it can interrupt that. */
export function checkInTime(check: () => CheckReport): CheckReport {
  try {
    return runInNewContext('check()', { check }, { timeout: limits.publishCheckMs })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    const message =
      'The draft takes too long to check. Look for a script with deeply nested type casts, or split the workflow.'
    return { problems: [{ code: 'syntax', node: null, message }], warnings: [] }
  }
}
