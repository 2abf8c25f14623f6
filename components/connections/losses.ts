import { bindingOf, connectionSettingsSchema, keepsToken, signInOf } from '@/lib/nodes/call/connection'
import type { ConnectionView } from '@/lib/server/services/connections/views'
import { type Draft, toSettings } from './draft'

export interface Losses {
  secrets: boolean
  signIn: boolean
}

/** What the server would drop if this were saved, by the rules that it goes by. */
export function lossesOf({ settings: before, secretsSet, lacks }: ConnectionView, draft: Draft): Losses {
  const after = connectionSettingsSchema.safeParse(toSettings(draft)).data
  const hasOtherType = before.kind === 'http' && before.auth.type !== draft.type
  const isRebound = after ? bindingOf(before) !== bindingOf(after) : hasOtherType
  const losesToken = isRebound || (after && !keepsToken(before, after)) || draft.secrets.clientSecret !== undefined
  return { secrets: isRebound && secretsSet.length > 0, signIn: Boolean(losesToken && signInOf(before) && !lacks) }
}
