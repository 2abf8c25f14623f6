import sql from 'sql-template-tag'
import type { Override, RequestStatus } from '../../../engine'
import type { Plan } from '../../../workflow/plan'
import { type Actor, toPerson } from '../../auth/actor'
import { daysKeptIn } from '../../db/retention'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireRight } from '../access/held'
import { type Involvement, type InvolvementColumns, involvementColumns, toInvolvement } from '../access/involvement'
import { seesRequest } from '../access/visibility'
import { notFound } from '../errors'
import { parseId } from '../input'
import type { RequestSummary } from './views'

export const withNames = {
  requester: { select: { id: true, email: true, name: true } },
  version: { select: { name: true } },
} as const

export type RequestRow = Prisma.RequestGetPayload<{ include: typeof withNames }>

export type Summarised = Pick<
  RequestRow,
  | 'id'
  | 'number'
  | 'workflowKey'
  | 'versionNumber'
  | 'version'
  | 'status'
  | 'isQueued'
  | 'isWithdrawing'
  | 'requester'
  | `error${'Code' | 'Node' | 'Message'}`
  | `override${'Reason' | 'Node'}`
  | `${'created' | 'updated' | 'closed'}At`
>

/** Every service that is given a request's id starts here, so that an id alone grants nothing. */
export async function findVisibleRequest(actor: Actor, id: string): Promise<RequestSummary> {
  return toRequestSummary(await findVisibleRow(actor, id))
}

/** With its values still packed. */
export interface FoundRequest extends Summarised, Pick<RequestRow, 'expiresAt' | 'traceParent' | 'isPurged'> {
  input: string
  output: string | null
  errorDetail: string | null
  daysKept: number | null
  involvement: Involvement
}

interface FoundRow extends Omit<FoundRequest, 'requester' | 'version' | 'involvement'>, InvolvementColumns {
  requesterId: string
  requesterEmail: string
  requesterName: string
  workflowName: string
}

/** The same, for what needs more of it than its summary. Every start ends with this, so it is one statement. */
export async function findVisibleRow(actor: Actor, id: string): Promise<FoundRequest> {
  const workflow = sql`r."workflowKey"`
  const [row] = await runtime().backend.driver.read<FoundRow>(sql`
    SELECT r."id", r."number", r."workflowKey", r."versionNumber", r."requesterId", r."status", r."isQueued",
      r."isWithdrawing", r."isPurged", r."errorCode", r."errorNode", r."errorMessage", r."overrideReason",
      r."overrideNode", r."traceParent", r."createdAt", r."updatedAt", r."closedAt", r."expiresAt",
      d."input", d."output", d."errorDetail",
      u."email" AS "requesterEmail", u."name" AS "requesterName", v."name" AS "workflowName",
      ${daysKeptIn(workflow)} AS "daysKept", ${involvementColumns(actor, workflow, sql`r."number"`)}
    FROM "Request" r JOIN "RequestData" d ON d."requestId" = r."id" JOIN "User" u ON u."id" = r."requesterId"
    JOIN "Version" v ON v."workflowKey" = r."workflowKey" AND v."number" = r."versionNumber"
    WHERE r."id" = ${parseId(id)}`)
  if (!row) throw notFound('request')

  const involvement = toInvolvement(actor, row.workflowKey, row)
  if (!seesRequest(actor, row, involvement)) throw notFound('request')
  const requester = { id: row.requesterId, email: row.requesterEmail, name: row.requesterName }
  return Object.assign(row, { requester, version: { name: row.workflowName }, involvement })
}

export function toRequestSummary(row: Summarised): RequestSummary {
  const { errorCode, errorNode, errorMessage, overrideReason, overrideNode } = row
  return {
    id: row.id,
    number: row.number,
    workflow: row.workflowKey,
    workflowName: row.version.name,
    version: row.versionNumber,
    status: row.status as RequestStatus,
    isQueued: row.isQueued,
    isWithdrawing: row.isWithdrawing,
    requester: toPerson(row.requester),
    error: errorCode === null ? null : { code: errorCode, node: errorNode ?? '', message: errorMessage ?? '' },
    override: overrideReason === null ? null : ({ reason: overrideReason, node: overrideNode } as Override),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
    closedAt: row.closedAt?.toISOString() ?? null,
  }
}

export function planOf({ workflow, version }: Pick<RequestSummary, 'workflow' | 'version'>): Promise<Plan> {
  return runtime().plans.get(workflow, version)
}

export async function findRequestToOperate(actor: Actor, id: string, deed: string): Promise<RequestSummary> {
  const request = await findVisibleRequest(actor, id)
  await requireRight(actor, request.workflow, 'operate', deed)
  return request
}
