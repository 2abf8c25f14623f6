import type { ErrorBody } from '../server/services/errors'

/** A refusal is returned, because Next hides the message of whatever an action throws. */
export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: ErrorBody }
