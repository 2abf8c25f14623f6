import { runInNewContext } from 'node:vm'
import { limits } from '../../limits'

/**
 * Gives undefined if the check takes too long: TypeScript's grammar lets a short script take hours to parse.
 * `vm` is used only because it can interrupt that.
 */
export function checkInTime<Result>(check: () => Result): Result | undefined {
  try {
    return runInNewContext('check()', { check }, { timeout: limits.publishCheckMs })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    return undefined
  }
}
