'use server'

import { changePublicForm } from '../server/services/triggers/public-form-settings'
import type { PublicFormSettings, WebhookView } from '../server/services/triggers/views'
import { changeWebhook } from '../server/services/triggers/webhook-settings'
import type { JsonObject } from '../value'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function changeWebhookAction(key: string, changes: JsonObject): Promise<ActionResult<WebhookView>> {
  return asViewer((actor) => changeWebhook(actor, key, changes))
}

export async function changePublicFormAction(
  key: string,
  changes: JsonObject,
): Promise<ActionResult<PublicFormSettings>> {
  return asViewer((actor) => changePublicForm(actor, key, changes))
}
