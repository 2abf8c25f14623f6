import type { Actor } from '../../auth/actor'
import { lockConnection } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { conflict } from '../errors'
import { findConnectionToManage } from './find'
import { liveUsersOf } from './users'

export async function deleteConnection(actor: Actor, name: string): Promise<void> {
  await findConnectionToManage(actor, name)
  const users = await liveUsersOf(name)
  if (users.length > 0) {
    const names = users.map(({ workflowName }) => workflowName).join(', ')
    throw conflict('connection_in_use', `It is used by ${names}. Publish those without it, or archive them, first.`)
  }
  await runtime().db.$transaction(async (transaction) => {
    await lockConnection(transaction, name)
    await transaction.connection.deleteMany({ where: { name } })
    await audit(transaction, actor, { action: 'connection_deleted', target: name })
  })
}
