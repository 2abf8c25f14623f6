// Addresses and keys that only the demo company can have, so that it never meets a real one of the same name.
import { randomBytes } from 'node:crypto'
import { DEMO_DOMAIN } from '../../demo-people'

export const demoPeople = { email: { endsWith: DEMO_DOMAIN } }

export const notDemoPeople = { NOT: demoPeople }

/** How every tag starts. The letter keeps one from looking like a date that somebody might put in a key. */
export const DEMO_MARK = 'demo-x'

const DEMO_KEY = new RegExp(`-${DEMO_MARK}[\\da-f]{6}$`)

/** Tells one loading from all others. */
export function newDemoTag(): string {
  return DEMO_MARK + randomBytes(3).toString('hex')
}

/** Processes keep plans by key and version for good, so the key of a removed workflow must never be used again. */
export function isDemoKey(key: string): boolean {
  return DEMO_KEY.test(key)
}
