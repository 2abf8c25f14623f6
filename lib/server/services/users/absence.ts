// Out of the office: for a time, somebody's tasks go to a substitute.
import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import type { Transaction, User } from '../../db/types'
import { runtime } from '../../runtime/current'
import { chainFrom } from '../../runtime/directory'
import { handOverTasks } from '../../runtime/hand-overs'
import { invalid, notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { requireAdmin } from '../rights'
import { emailAddress, findActiveUser, refuseDemoPerson } from './find'
import { toUserView, type UserView, withGroups } from './views'

const moment = z.iso.datetime({ offset: true }).transform((text) => new Date(text))

export const absence = z
  .strictObject({ from: moment.default(() => new Date()), until: moment, substitute: emailAddress })
  .refine(({ from, until }) => until > from && until > new Date(), {
    path: ['until'],
    message: 'must be in the future, and after the start',
  })

/** `me` stands for the actor. When it begins, the tasks that are open go to the substitute too. */
export async function setAbsence(actor: Actor, id: string, input: unknown): Promise<UserView> {
  const userId = await findOwnOrAdmin(actor, id)
  const { from, until, substitute: email } = parseInput(absence, input)
  const { db, dispatcher } = runtime()
  const user = await db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    const substitute = await findActiveUser(transaction, email, 'substitute')
    await refuseCircle(transaction, userId, substitute, from, until)
    const handOverAt = from > new Date() ? from : new Date()
    const data = { awayFrom: from, awayUntil: until, substituteId: substitute.id, handOverAt }
    return transaction.user.update({ where: { id: userId }, data, include: withGroups })
  })
  await handOverTasks(dispatcher)
  return toUserView(user)
}

/** Tasks that have gone to the substitute stay there. */
export async function endAbsence(actor: Actor, id: string): Promise<UserView> {
  const where = { id: await findOwnOrAdmin(actor, id) }
  const data = { awayFrom: null, awayUntil: null, substituteId: null }
  return toUserView(await runtime().db.user.update({ where, data, include: withGroups }))
}

export async function getOwnAccount(actor: Actor): Promise<UserView> {
  return toUserView(await runtime().db.user.findUniqueOrThrow({ where: { id: actor.id }, include: withGroups }))
}

async function findOwnOrAdmin(actor: Actor, id: string): Promise<string> {
  if (id === 'me' || id === actor.id) return actor.id
  requireAdmin(actor, "set somebody else's absence")
  const user = await runtime().db.user.findFirst({ where: { id: parseId(id), banned: false } })
  if (!user) throw notFound('user')
  refuseDemoPerson(user, 'changed')
  return id
}

async function refuseCircle(
  transaction: Transaction,
  userId: string,
  substitute: User,
  from: Date,
  until: Date,
): Promise<void> {
  const refuse = (message: string): Error => invalid('substitute_circle', [{ field: 'substitute', message }])
  if (substitute.id === userId) throw refuse('Nobody can be their own substitute')
  // Only while all of them are away at once would a task go round.
  let [start, end] = [from, until]
  const onward = ({ awayFrom, awayUntil, substituteId }: User): string | null => {
    if (!awayFrom || !awayUntil) return null
    start = awayFrom > start ? awayFrom : start
    end = awayUntil < end ? awayUntil : end
    return start < end ? substituteId : null
  }
  for await (const next of chainFrom(transaction, substitute, onward)) {
    if (next.id === userId) throw refuse(`${substitute.name} is away then too, and tasks would come back in a circle`)
  }
}
